import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { onTestFinished, vi } from "vitest";
import { freePort } from "#test/addresses";
import { clients } from "#test/clients";
import { serve } from "#test/server";
import { freshStore, queryPostgres } from "#test/store";
import { secretFile, storeFile } from "@/server/platform/data-dir";
import { FROZEN, type Notes } from "./frozen";
import { DAYS, timeOf } from "./series";

export const frozenFile = (release: string, name: string) =>
  brotliDecompressSync(readFileSync(join(FROZEN, release, `${name}.br`)));

export const notesOf = (release: string, engine: string): Notes =>
  JSON.parse(frozenFile(release, `${engine}.json`).toString());

/** A release's store as that release left it, for one test. */
export async function storeOf(release: string) {
  const { env, dataDir, remove } = await freshStore();
  onTestFinished(remove);
  const url = env.DEBRIEF_DATABASE_URL;
  const notes = notesOf(release, url ? "postgres" : "sqlite");
  if (url) await queryPostgres(url, frozenFile(release, "postgres.sql").toString());
  else {
    writeFileSync(storeFile(dataDir), frozenFile(release, "sqlite.db"));
    writeFileSync(secretFile(dataDir), notes.secret ?? "");
  }
  return { release, env, notes };
}

/** Today's server on such a store, at the moment when the release stopped. */
export async function upgraded({ release, env, notes }: Awaited<ReturnType<typeof storeOf>>) {
  // Not the server's clock alone, because sessions and tokens expire by the system's.
  vi.useFakeTimers({ toFake: ["Date"], now: timeOf(DAYS - 1) });
  onTestFinished(() => void vi.useRealTimers());
  // Cookies and tokens are tied to the public address, so it stays, as it would behind a proxy.
  const PORT = String(await freePort());
  const server = await serve({
    env: { ...env, PORT, DEBRIEF_PUBLIC_URL: notes.url, DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" },
  });
  const url = `http://127.0.0.1:${PORT}`;
  const as = (caller: string) => clients(url, notes.callers[caller]);
  return { ...server, url, release, notes, as, owner: as("owner").api, scout: as("scout").api };
}
export type Upgraded = Awaited<ReturnType<typeof upgraded>>;

/** The release's own `debrief-client`, unpacked where it finds its dependencies. */
export async function clientOf(release: string): Promise<typeof import("@/client/client")> {
  const folder = mkdtempSync(resolve("node_modules/.client-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync("tar", ["-xzf", "-", "-C", folder], { input: frozenFile(release, "client.tgz") });
  return import(join(folder, "package/index.js"));
}
