import { readFileSync, writeFileSync } from "node:fs";
import { run, whenChanged } from "./steps.js";

const SHARED = "prisma/schema.prisma";
const POSTGRES_ONLY = "prisma/postgres/own-tables.prisma";
const DERIVED = "prisma/postgres/schema.prisma";

function derivePostgresSchema() {
  const shared = readFileSync(SHARED, "utf8")
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace('"../src/server/platform/generated/sqlite"', '"../../src/server/platform/generated/postgres"');
  const notice = `// Made by scripts/generate.js from ${SHARED}. Do not edit.`;
  writeFileSync(DERIVED, [notice, shared, readFileSync(POSTGRES_ONLY, "utf8")].join("\n"));
}

derivePostgresSchema();
await whenChanged("src/server/platform/generated/.stamp", [DERIVED, "package-lock.json"], () => {
  for (const schema of [SHARED, DERIVED]) {
    // Generating does not use the migration engine; naming any executable stops Prisma from downloading it.
    run(`prisma generate --no-hints --schema ${schema}`, {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    });
  }
});
