import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import type BetterSqlite3 from "better-sqlite3";
import { Refusal } from "@/core/refusal";
import { withConnection } from "@/server/platform/backup/backup";
import { copyBeforeUpgrade } from "@/server/platform/backup/upgrade-copies";
import { storeFile } from "@/server/platform/data-dir";
import { pendingMigrations, type Migration } from "@/server/platform/db/migrations";
import { lockDataDir } from "./lock";

/** Prisma's own ledger, so that its command line agrees with us about what has been applied. */
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id TEXT PRIMARY KEY NOT NULL, checksum TEXT NOT NULL, finished_at DATETIME, migration_name TEXT NOT NULL,
  logs TEXT, rolled_back_at DATETIME, started_at DATETIME NOT NULL DEFAULT current_timestamp,
  applied_steps_count INTEGER UNSIGNED NOT NULL DEFAULT 0)`;

function appliedTo(connection: BetterSqlite3.Database): string[] {
  const hasLedger = connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = '_prisma_migrations'").get();
  return hasLedger
    ? (connection.prepare("SELECT migration_name FROM _prisma_migrations").pluck().all() as string[])
    : [];
}

/** Refuses a store that a newer program has written. */
const pendingOn = (connection: BetterSqlite3.Database): Migration[] =>
  pendingMigrations("prisma/migrations", appliedTo(connection));

/** For commands, which open the store beside a server. One that is older must not have it migrated under it. */
export function assertNoOlderServer(dataDir: string): void {
  const file = storeFile(dataDir);
  const needsUpgrade = (store: BetterSqlite3.Database): boolean =>
    appliedTo(store).length > 0 && pendingOn(store).length > 0;
  if (!existsSync(file) || !withConnection(file, {}, needsUpgrade)) return;
  const unlock = lockDataDir(
    dataDir,
    "It is older than this command: restart it first, so that it upgrades the store.",
  );
  unlock();
}

/** Copies the store aside, then applies all pending migrations, or none. */
export function migrateSqlite(connection: BetterSqlite3.Database, dataDir: string): void {
  if (pendingOn(connection).length === 0) return;
  const copy = appliedTo(connection).length > 0 ? copyBeforeUpgrade(dataDir) : undefined;

  try {
    migrateInPlace(connection);
  } catch (error) {
    // The store is as it was, and a service that restarts in a loop would fill the disk with copies.
    if (copy) rmSync(copy);
    connection.close();
    throw new Refusal(
      "CONFLICT",
      `The store could not be upgraded, and is as it was: ${(error as Error).message}`,
    );
  }
}

/** Applies all pending migrations, or none, and keeps no copy. */
export function migrateInPlace(connection: BetterSqlite3.Database): void {
  // Migrations rebuild tables, which would cascade into their children. The pragma does nothing inside a transaction.
  connection.pragma("foreign_keys = OFF");
  connection.transaction(applyPending).immediate(connection);
  connection.pragma("foreign_keys = ON");
}

function applyPending(connection: BetterSqlite3.Database): void {
  connection.exec(CREATE_LEDGER);
  const record = connection.prepare(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
     VALUES (?, ?, ?, ?, ?, 1)`,
  );
  // Asked again under the lock: another process may have migrated meanwhile.
  for (const { name, script, checksum } of pendingOn(connection)) {
    const startedAt = Date.now();
    connection.exec(script);
    record.run(randomUUID(), checksum, name, startedAt, Date.now());
  }
  if (connection.prepare("PRAGMA foreign_key_check").get())
    throw new Error("a migration broke a foreign key");
}
