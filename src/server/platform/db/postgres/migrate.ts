import type { Client, ClientBase } from "pg";
import { pendingMigrations, type Migration } from "@/server/platform/db/migrations";
import { BEGIN, TAKE_WRITE_LOCK } from "./writer";

/** Prisma's own ledger, so that its command line agrees with us about what has been applied. */
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(), applied_steps_count INTEGER NOT NULL DEFAULT 0)`;

const RECORD = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES (gen_random_uuid(), $1, $2, clock_timestamp(), 1)`;

export async function selectTableNames(client: Client): Promise<string[]> {
  const { rows } = await client.query<{ tablename: string }>(
    "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
  );
  return rows.map((row) => row.tablename);
}

async function pending(client: Client): Promise<Migration[]> {
  const { rows } = (await selectTableNames(client)).includes("_prisma_migrations")
    ? await client.query<{ name: string }>("SELECT migration_name AS name FROM _prisma_migrations")
    : { rows: [] };
  return pendingMigrations(
    "prisma/postgres/migrations",
    rows.map((row) => row.name),
  );
}

/** Runs a long task as the only writer. If it throws, closing the connection rolls it back. */
export async function asOnlyWriter<Result>(client: ClientBase, task: () => Promise<Result>): Promise<Result> {
  await client.query(`${BEGIN}; ${TAKE_WRITE_LOCK}`);
  const result = await task();
  await client.query("COMMIT");
  return result;
}

export async function applyMigrations(client: Client): Promise<void> {
  await client.query(CREATE_LEDGER);
  for (const { name, script, checksum } of await pending(client)) {
    await client.query(script);
    await client.query(RECORD, [checksum, name]);
  }
}

/** Applies all pending migrations, or none. Of instances that start together, the first to get the lock does it. */
export async function migratePostgres(client: Client): Promise<void> {
  if ((await pending(client)).length > 0) await asOnlyWriter(client, () => applyMigrations(client));
}
