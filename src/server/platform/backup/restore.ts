import { chmodSync, copyFileSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import BetterSqlite3 from "better-sqlite3";
import { badRequest, Refusal } from "@/core/refusal";
import {
  fileStamp,
  OWNER_ONLY_FILE,
  OWNER_ONLY_FOLDER,
  secretFile,
  storeFile,
} from "@/server/platform/data-dir";
import { countReports, putInPlace, withConnection } from "./backup";
import { lockDataDir } from "@/server/platform/db/sqlite/lock";
import { pendingOn } from "@/server/platform/db/sqlite/migrate";

/** Readers may hold cursors from after the backup was made. New reports start beyond them, or they would be missed. */
const SEQ_LEAP = 10_000_000;

export interface Restored {
  reports: number;
  /** The folder that holds the store that was replaced. It is itself a data directory. */
  replaced: string | null;
}

export function restore(dataDir: string, file: string): Restored {
  if (!existsSync(file)) throw new Refusal("NOT_FOUND", `There is no file ${file}.`);
  const unlock = lockDataDir(dataDir, "Stop it, then restore.");
  const incoming = join(dataDir, "restoring");
  try {
    copyFileSync(file, incoming);
    chmodSync(incoming, OWNER_ONLY_FILE);
    const { secret, reports } = unpack(incoming, file);

    const replaced = setAside(dataDir);
    putInPlace(incoming, storeFile(dataDir));
    writeFileSync(incoming, secret, { mode: OWNER_ONLY_FILE });
    putInPlace(incoming, secretFile(dataDir));
    return { reports, replaced };
  } finally {
    rmSync(incoming, { force: true });
    unlock();
  }
}

/** Checks a copy of the backup, and turns it back into a store. */
function unpack(copy: string, name: string): { secret: string; reports: number } {
  const unusable = (cause: string): Refusal => badRequest(`${name} ${cause}. Nothing was changed.`);
  try {
    return withConnection(copy, {}, (store) => {
      if (!store.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'backup_secret'").get()) {
        throw unusable("was not made by `debrief backup`");
      }
      const isSound =
        store.pragma("integrity_check(1)", { simple: true }) === "ok" &&
        !store.prepare("PRAGMA foreign_key_check").get();
      if (!isSound) throw unusable("is damaged");
      pendingOn(store);

      const secret = store.prepare("SELECT value FROM backup_secret").pluck().get() as string;
      store.exec(`DROP TABLE backup_secret;
        INSERT INTO sqlite_sequence SELECT 'agent_reports', 0 WHERE 'agent_reports' NOT IN (SELECT name FROM sqlite_sequence);
        UPDATE sqlite_sequence SET seq = seq + ${SEQ_LEAP} WHERE name = 'agent_reports'`);
      return { secret, reports: countReports(store) };
    });
  } catch (error) {
    const isUnreadable =
      error instanceof BetterSqlite3.SqliteError && /^SQLITE_(NOTADB|CORRUPT)/.test(error.code);
    throw isUnreadable ? unusable("is damaged, or is not a backup") : error;
  }
}

/** Links and does not move, so that the data directory is never without a store. */
function setAside(dataDir: string): string | null {
  const store = storeFile(dataDir);
  const journals = [`${store}-wal`, `${store}-shm`];
  const folder = existsSync(store) ? join(dataDir, `replaced-${fileStamp()}`) : null;
  if (folder) {
    mkdirSync(folder, { mode: OWNER_ONLY_FOLDER });
    for (const file of [store, secretFile(dataDir), ...journals].filter(existsSync))
      linkSync(file, join(folder, basename(file)));
  }
  for (const journal of journals) rmSync(journal, { force: true });
  return folder;
}
