import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Client } from "pg";
import { startCluster } from "./postgres.js";

export const migrationsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort();

const scriptsIn = (folder) =>
  migrationsIn(folder).map((name) => readFileSync(join(folder, name, "migration.sql"), "utf8"));

function sqlToReach(schema, url) {
  const sql = execFileSync(
    "prisma",
    ["migrate", "diff", "--from-config-datasource", "--to-schema", schema, "--script"],
    {
      encoding: "utf8",
      stdio: "pipe",
      env: { ...process.env, PRISMA_DATABASE_URL: url, CHECKPOINT_DISABLE: "1" },
    },
  );
  // With nothing to do, Prisma prints a comment. Silence means that its engine did not run.
  if (!sql.trim()) throw new Error(`Prisma could not compare the migrations with ${schema}.`);
  return /^(?!--)\S/m.test(sql) ? sql : "";
}

function sqliteDrift(migrations) {
  const folder = mkdtempSync(join(tmpdir(), "debrief-drift-"));
  try {
    const file = join(folder, "store.db");
    const store = new Sqlite(file);
    for (const script of scriptsIn(migrations)) store.exec(script);
    // A Prisma schema cannot describe the search tables.
    for (const { name, type } of store.pragma("table_list"))
      if (type === "virtual") store.exec(`DROP TABLE ${name}`);
    store.close();
    return sqlToReach("prisma/schema.prisma", `file:${file}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function postgresDrift(migrations) {
  const cluster = await startCluster();
  const client = new Client(cluster.url);
  try {
    await client.connect();
    for (const script of scriptsIn(migrations)) await client.query(script);
    // Text must sort by code point, as on SQLite, and a Prisma schema cannot say so.
    return sqlToReach("prisma/postgres/schema.prisma", cluster.url).replace(/ TEXT\b/g, '$& COLLATE "C"');
  } finally {
    await client.end();
    cluster.remove();
  }
}

/** For each engine, the SQL that its migrations lack to arrive at the schema: empty if they do arrive there. */
export async function findDrift() {
  const [sqlite, postgres] = ["prisma/migrations", "prisma/postgres/migrations"];
  return [
    { folder: sqlite, sql: sqliteDrift(sqlite) },
    { folder: postgres, sql: await postgresDrift(postgres) },
  ];
}
