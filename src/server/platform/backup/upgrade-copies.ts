import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { WEEK } from "@/core/time";
import { fileStamp, OWNER_ONLY_FOLDER } from "@/server/platform/data-dir";
import { backUp } from "./backup";

/** Long enough to notice a bad upgrade, and short enough that the copy does not outlive retention by much. */
const KEPT_FOR = 2 * WEEK;

const folderOf = (dataDir: string): string => join(dataDir, "before-upgrade");

/** An ordinary backup, which `debrief restore` puts back. Returns its path. */
export function copyBeforeUpgrade(dataDir: string): string {
  mkdirSync(folderOf(dataDir), { recursive: true, mode: OWNER_ONLY_FOLDER });
  const file = join(folderOf(dataDir), `${fileStamp()}.db`);
  backUp(dataDir, file);
  return file;
}

export function removeOldCopies(dataDir: string, now: Date): void {
  const folder = folderOf(dataDir);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const file = join(folder, name);
    if (+now - statSync(file).mtimeMs > KEPT_FOR) rmSync(file);
  }
}
