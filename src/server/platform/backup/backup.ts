import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import BetterSqlite3 from "better-sqlite3";
import { Refusal } from "@/core/refusal";
import { assertStoreExists, OWNER_ONLY_FILE, readSecret, storeFile } from "@/server/platform/data-dir";

// A backup is one SQLite file: the store, with the data directory's secret in a table of its own.

export function withConnection<Result>(
  file: string,
  options: BetterSqlite3.Options,
  work: (connection: BetterSqlite3.Database) => Result,
): Result {
  const connection = new BetterSqlite3(file, { fileMustExist: true, ...options });
  try {
    return work(connection);
  } finally {
    connection.close();
  }
}

function flush(path: string, flags: "r" | "r+"): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Windows flushes only a file that is open for writing. */
export const flushFile = (file: string): void => flush(file, "r+");

/** Makes a folder's renames outlast a power cut. Windows cannot flush a folder. */
export function flushFolder(folder: string): void {
  if (process.platform !== "win32") flush(folder, "r");
}

export const countReports = (connection: BetterSqlite3.Database): number =>
  connection.prepare("SELECT count(*) FROM agent_reports").pluck().get() as number;

/** Copies the store as it was at one moment, while others go on writing to it. */
export function backUp(dataDir: string, file: string): { reports: number } {
  assertStoreExists(dataDir);
  if (!existsSync(dirname(file)))
    throw new Refusal("NOT_FOUND", `There is no folder ${dirname(file)}. Create it first.`);
  if (existsSync(file))
    throw new Refusal("CONFLICT", `${file} already exists. Choose another name, or remove it first.`);

  const partial = `${file}.${process.pid}.partial`;
  try {
    // Made first, because VACUUM INTO would create a file that everyone can read.
    writeFileSync(partial, "", { mode: OWNER_ONLY_FILE });
    withConnection(storeFile(dataDir), {}, (store) => store.prepare("VACUUM INTO ?").run(partial));
    const reports = withConnection(partial, {}, (copy) => {
      copy.exec("CREATE TABLE backup_secret (value TEXT NOT NULL)");
      copy.prepare("INSERT INTO backup_secret VALUES (?)").run(readSecret(dataDir));
      return countReports(copy);
    });
    flushFile(partial);
    renameSync(partial, file);
    flushFolder(dirname(file));
    return { reports };
  } finally {
    rmSync(partial, { force: true });
  }
}
