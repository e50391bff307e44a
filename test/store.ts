import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Set to a throwaway cluster by `npm run test:postgres` and `npm run bench -- --postgres`. */
const testCluster = () => process.env.DEBRIEF_TEST_CLUSTER;

/** Runs SQL on a PostgreSQL database, and resolves to the rows. */
export async function queryPostgres(url: string, text: string) {
  const { Client } = await import("pg");
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** By default it is empty, and sorts text as English does, like most real databases and unlike SQLite. */
export async function freshDatabase(
  options = "LOCALE_PROVIDER icu ICU_LOCALE 'en-US'",
  template = "template0",
) {
  const cluster = testCluster();
  if (!cluster) throw new Error("This test needs PostgreSQL: run it with `npm run test:postgres`.");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await queryPostgres(cluster, `CREATE DATABASE ${name} TEMPLATE ${template} ${options}`);
  return {
    name,
    url: new URL(name, cluster).href,
    remove: async () => void (await queryPostgres(cluster, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** The settings of an empty store that belongs to one test, and the way to remove it. */
export async function freshStore(createDatabase = () => freshDatabase()) {
  const dataDir = mkdtempSync(join(tmpdir(), "debrief-test-"));
  const database = testCluster() ? await createDatabase() : undefined;
  const env: Record<string, string> = { DEBRIEF_DATA_DIR: dataDir, PORT: "0", DEBRIEF_LOG_LEVEL: "error" };
  if (database) env.DEBRIEF_DATABASE_URL = database.url;

  async function remove() {
    rmSync(dataDir, { recursive: true, force: true });
    await database?.remove();
  }
  return { dataDir, env, remove };
}
