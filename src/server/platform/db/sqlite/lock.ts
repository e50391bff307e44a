import { chmodSync } from "node:fs";
import { join } from "node:path";
import BetterSqlite3 from "better-sqlite3";
import { Refusal } from "@/core/refusal";
import { OWNER_ONLY_FILE, prepareDataDir } from "@/server/platform/data-dir";

/**
 * Takes the data directory for one server, restore or move, and returns the way to let it go. The lock is an open
 * transaction on an empty database, which the system releases however the process ends.
 */
export function lockDataDir(dataDir: string, advice: string): () => void {
  prepareDataDir(dataDir);
  const file = join(dataDir, "server.lock");
  const lock = new BetterSqlite3(file, { timeout: 0 });
  chmodSync(file, OWNER_ONLY_FILE);
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    throw new Refusal("CONFLICT", `A Debrief server is using the store in ${dataDir}. ${advice}`);
  }
  return () => void lock.close();
}
