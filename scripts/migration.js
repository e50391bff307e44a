import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [name = ""] = process.argv.slice(2);
if (name !== "--check" && !/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error("Name the migration in lower case, as in: npm run migration add_labels");
  process.exit(1);
}

await import("./generate.js");
const { findDrift, migrationsIn } = await import("./schema-drift.js");
const engines = await findDrift();
const drifted = engines.filter(({ sql }) => sql);
// One number for both engines, even where only one of them changes.
const number = Math.max(...engines.map(({ folder }) => Number.parseInt(migrationsIn(folder).at(-1), 10))) + 1;
if (drifted.length === 0) console.log("The migrations of both engines match the schema.");

for (const { folder, sql } of drifted) {
  if (name === "--check") {
    console.error(`${folder} lags behind the schema. Run \`npm run migration NAME\` to add:\n\n${sql}`);
    process.exitCode = 1;
  } else {
    const migration = join(folder, `${String(number).padStart(4, "0")}_${name}`);
    mkdirSync(migration);
    writeFileSync(join(migration, "migration.sql"), sql);
    console.log(`Wrote ${migration}/migration.sql. Read it before you commit it.`);
  }
}
