import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/core/refusal";
import { randomId, randomToken } from "./random";

export const OWNER_ONLY_FOLDER = 0o700;
export const OWNER_ONLY_FILE = 0o600;

export const storeFile = (dataDir: string): string => join(dataDir, "debrief.db");
export const secretFile = (dataDir: string): string => join(dataDir, "secret");

/** The time, fit for a file's name. */
export const fileStamp = (): string => new Date().toISOString().replace(/[:.]/g, "-");

const movedNote = (dataDir: string): string => join(dataDir, "moved-to-postgres");

export function markMoved(dataDir: string): void {
  const note = "This store was copied to PostgreSQL. Debrief does not use it while this file is here.\n";
  writeFileSync(movedNote(dataDir), note, { mode: OWNER_ONLY_FILE, flush: true });
}

/** A server or command that lacks the new setting would file, revoke or back up in a store that no one reads. */
function assertNotMoved(dataDir: string): void {
  if (!existsSync(movedNote(dataDir))) return;
  throw new Refusal(
    "CONFLICT",
    `The store in ${dataDir} was moved to PostgreSQL. Set DEBRIEF_DATABASE_URL. To go back to it as it was before the move, delete ${movedNote(dataDir)}.`,
  );
}

export function assertStoreExists(dataDir: string): void {
  assertNotMoved(dataDir);
  if (existsSync(storeFile(dataDir))) return;
  throw new Refusal(
    "NOT_FOUND",
    `There is no store in ${dataDir}. Set DEBRIEF_DATA_DIR as it is set for the server.`,
  );
}

export function prepareDataDir(dataDir: string): void {
  assertNotMoved(dataDir);
  mkdirSync(dataDir, { recursive: true, mode: OWNER_ONLY_FOLDER });
  chmodSync(dataDir, OWNER_ONLY_FOLDER);
}

/** The secret that signs cookies, made on first use. */
export function readSecret(dataDir: string): string {
  const file = secretFile(dataDir);
  if (!existsSync(file)) {
    // Linked into place whole, so that a crash leaves no empty secret and two first starts agree on one.
    const draft = `${file}.${randomId()}`;
    writeFileSync(draft, randomToken(), { mode: OWNER_ONLY_FILE, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}
