import BetterSqlite3 from "better-sqlite3";
import { badRequest, type Refusal } from "@/core/refusal";
import { migrateInPlace } from "@/server/platform/db/sqlite/migrate";
import { sqliteSql } from "@/server/platform/db/sqlite/statements";
import { countReports } from "./backup";
import type { Grants } from "./grants";
import { numberAfterRestore } from "./numbering";
import { readLaterGrants, settleAccess, type AccessAfterRestore, type Store } from "./revocations";

type Connection = BetterSqlite3.Database;

export interface Unpacked extends AccessAfterRestore {
  reports: number;
  secret: string;
}

const column = <Cell>(connection: Connection, query: string): Cell[] =>
  connection.prepare(query).pluck().all() as Cell[];

const storeOf = (connection: Connection): Store => ({
  db: sqliteSql(connection),
  tables: column(connection, "SELECT name FROM sqlite_schema WHERE type = 'table'"),
});

const countersOf = (connection: Connection): Map<string, number> =>
  new Map(connection.prepare("SELECT name, seq FROM sqlite_sequence").raw().all() as [string, number][]);

const isDamage = (error: unknown): boolean =>
  error instanceof BetterSqlite3.SqliteError && /^SQLITE_(NOTADB|CORRUPT)/.test(error.code);

interface Replaced {
  grants?: Grants;
  counters?: Map<string, number>;
}

/** A lost or damaged store is a usual reason to restore, so one that cannot be read is passed over. */
async function readReplaced(restored: Store, file: string): Promise<Replaced> {
  let connection: Connection | undefined;
  try {
    connection = new BetterSqlite3(file, { readonly: true });
    return { counters: countersOf(connection), grants: await readLaterGrants(restored, storeOf(connection)) };
  } catch (error) {
    if (error instanceof BetterSqlite3.SqliteError) return {};
    throw error;
  } finally {
    connection?.close();
  }
}

async function advanceNumbering(connection: Connection, replaced: Replaced[]): Promise<void> {
  const next = await numberAfterRestore(sqliteSql(connection));
  const counters = countersOf(connection);
  connection.exec("DELETE FROM sqlite_sequence");
  const numbered = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'";
  for (const table of column<string>(connection, numbered)) {
    const last = Math.max(
      next(counters.get(table) ?? 0),
      ...replaced.map((old) => old.counters?.get(table) ?? 0),
    );
    connection.prepare("INSERT INTO sqlite_sequence VALUES (?, ?)").run(table, BigInt(last));
  }
}

/** Checks a copy of a backup, and turns it into a store that follows on from those it replaces, given oldest first. */
export async function unpack(copy: string, name: string, replacedFiles: string[]): Promise<Unpacked> {
  const unusable = (cause: string): Refusal => badRequest(`${name} ${cause}. Nothing was changed.`);
  const connection = new BetterSqlite3(copy);
  try {
    if (!storeOf(connection).tables.includes("backup_secret"))
      throw unusable("was not made by `debrief backup`");
    const isSound =
      connection.pragma("integrity_check(1)", { simple: true }) === "ok" &&
      !connection.prepare("PRAGMA foreign_key_check").get();
    if (!isSound) throw unusable("is damaged");
    // An older backup may lack the columns in which later revocations are recorded.
    migrateInPlace(connection);
    const restored = storeOf(connection);

    const replaced: Replaced[] = [];
    for (const file of replacedFiles) replaced.push(await readReplaced(restored, file));

    const [secret = ""] = column<string>(connection, "SELECT value FROM backup_secret");
    connection.exec("BEGIN; DROP TABLE backup_secret");
    await advanceNumbering(connection, replaced);
    const access = await settleAccess(
      restored,
      replaced.map(({ grants }) => grants),
    );
    connection.exec("COMMIT");
    return { secret, reports: countReports(connection), ...access };
  } catch (error) {
    throw isDamage(error) ? unusable("is damaged, or is not a backup") : error;
  } finally {
    connection.close();
  }
}
