import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "@/core/refusal";
import {
  fileStamp,
  OWNER_ONLY_FILE,
  OWNER_ONLY_FOLDER,
  secretFile,
  storeFile,
} from "@/server/platform/data-dir";
import { lockDataDir } from "@/server/platform/db/sqlite/lock";
import { flushFile, flushFolder } from "./backup";
import type { AccessAfterRestore } from "./revocations";
import { unpack } from "./unpack";

const REPLACED = "replaced-";

export interface Restored extends AccessAfterRestore {
  reports: number;
  /** The folder that holds the store that was replaced. It is itself a data directory. */
  replaced: string | null;
}

export async function restore(dataDir: string, file: string): Promise<Restored> {
  if (!existsSync(file)) throw new Refusal("NOT_FOUND", `There is no file ${file}.`);
  const unlock = lockDataDir(dataDir, "Stop it, then restore.");
  const incoming = join(dataDir, "restoring");
  try {
    // An interrupted restore may have left it behind.
    rmSync(incoming, { recursive: true, force: true });
    mkdirSync(incoming, { mode: OWNER_ONLY_FOLDER });
    copyFileSync(file, storeFile(incoming));
    chmodSync(storeFile(incoming), OWNER_ONLY_FILE);
    const { secret, ...outcome } = await unpack(storeFile(incoming), file, storesIn(dataDir));
    writeFileSync(secretFile(incoming), secret, { mode: OWNER_ONLY_FILE, flush: true });
    flushFile(storeFile(incoming));
    return { ...outcome, replaced: swapIn(dataDir, incoming) };
  } finally {
    rmSync(incoming, { recursive: true, force: true });
    unlock();
  }
}

/** Oldest first. After a restore of the wrong backup, only the store that it replaced knows the latest revocations. */
function storesIn(dataDir: string): string[] {
  const earlier = readdirSync(dataDir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith(REPLACED))
    .map((entry) => entry.name);
  return [...earlier.sort(), "."].map((name) => storeFile(join(dataDir, name)));
}

/** Puts the incoming store and secret in place of the present ones, which it keeps. If a step fails, it undoes the rest. */
function swapIn(dataDir: string, incoming: string): string | null {
  const [store, secret] = [storeFile(dataDir), secretFile(dataDir)];
  const journals = [`${store}-wal`, `${store}-shm`].filter(existsSync);
  const hadStore = existsSync(store);
  const folder = join(dataDir, REPLACED + fileStamp());
  const kept = (file: string): string => join(folder, basename(file));

  const changed: string[] = [];
  mkdirSync(folder, { mode: OWNER_ONLY_FOLDER });
  try {
    // Linked and not moved, so that the data directory is never without a store.
    for (const file of [store, secret, ...journals].filter(existsSync)) linkSync(file, kept(file));
    flushFolder(folder);
    for (const file of [secret, ...journals, store]) {
      if (journals.includes(file)) rmSync(file);
      else renameSync(join(incoming, basename(file)), file);
      changed.push(file);
    }
    flushFolder(dataDir);
  } catch (error) {
    for (const file of changed.reverse()) {
      if (existsSync(kept(file))) renameSync(kept(file), file);
      else rmSync(file);
    }
    rmSync(folder, { recursive: true });
    throw error;
  }
  if (!hadStore) rmSync(folder, { recursive: true });
  return hadStore ? folder : null;
}
