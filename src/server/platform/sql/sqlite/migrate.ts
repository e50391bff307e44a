import { randomUUID } from "node:crypto";
import type BetterSqlite3 from "better-sqlite3";
import { pendingMigrations, type Migration } from "@/server/platform/migrations";

/** Prisma's own ledger, so that its command line agrees with us about what has been applied. */
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id TEXT PRIMARY KEY NOT NULL, checksum TEXT NOT NULL, finished_at DATETIME, migration_name TEXT NOT NULL,
  logs TEXT, rolled_back_at DATETIME, started_at DATETIME NOT NULL DEFAULT current_timestamp,
  applied_steps_count INTEGER UNSIGNED NOT NULL DEFAULT 0)`;

function pending(connection: BetterSqlite3.Database): Migration[] {
  const hasLedger = connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = '_prisma_migrations'").get();
  const applied = hasLedger
    ? connection.prepare("SELECT migration_name FROM _prisma_migrations").pluck().all()
    : [];
  return pendingMigrations("prisma/migrations", applied as string[]);
}

/** Applies all pending migrations, or none. */
export function migrateSqlite(connection: BetterSqlite3.Database): void {
  if (pending(connection).length === 0) return;

  // Migrations rebuild tables, which would cascade into their children. The pragma does nothing inside a transaction.
  connection.pragma("foreign_keys = OFF");
  const applyAll = connection.transaction(() => {
    connection.exec(CREATE_LEDGER);
    const record = connection.prepare(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
       VALUES (?, ?, ?, ?, ?, 1)`,
    );
    // Asked again under the lock: another process may have migrated meanwhile.
    for (const { name, script, checksum } of pending(connection)) {
      const startedAt = Date.now();
      connection.exec(script);
      record.run(randomUUID(), checksum, name, startedAt, Date.now());
    }
    if (connection.prepare("PRAGMA foreign_key_check").get())
      throw new Error("A migration broke a foreign key.");
  });
  applyAll.immediate();
  connection.pragma("foreign_keys = ON");
}
