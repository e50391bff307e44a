import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { bearer, clients, type Clients } from "#test/clients";
import { spawnServer } from "#test/process";
import { freshStore } from "#test/store";
import { operator } from "@/server/access/actor";
import { issueKey } from "@/server/auth/keys/issue";
import { storeFile } from "@/server/platform/data-dir";
import { readSettings } from "@/server/platform/settings";
import { createAgent } from "@/server/services/agents/create";
import { addPerson } from "@/server/services/people/add";
import { closeRuntime, openRuntime } from "@/server/services/runtime";

export const MIB = 1024 * 1024;

const NODE_OPTIONS = `--max-old-space-size=512 --import ${new URL("watch-stalls.js", import.meta.url)}`;

async function makeKeys(env: Record<string, string>, agentCount: number) {
  const ctx = { ...(await openRuntime(readSettings(env))), actor: operator("test") };
  const { id } = await addPerson(ctx, { email: "admin@example.com", role: "admin" });
  const admin = await ctx.db.write((tx) => issueKey(ctx, tx, { user_id: id, read_only: false }, id));
  const agents: string[] = [];
  while (agents.length < agentCount) {
    agents.push((await createAgent(ctx, { name: `agent-${agents.length}`, owner_id: id })).key);
  }
  await closeRuntime(ctx);
  return { admin: admin.key, agents };
}

/** The built server under a 512 MB heap cap and no rate limit, with an admin and agents named `agent-0` onwards. */
export async function launch(agentCount: number) {
  const store = await freshStore();
  const env = { ...store.env, DEBRIEF_RATE_LIMIT: "0", NODE_OPTIONS };
  const keys = await makeKeys(env, agentCount);
  const file = storeFile(store.dataDir);
  const sizeOf = (path: string) => (existsSync(path) ? statSync(path).size : 0);

  const rig = {
    file,
    server: await spawnServer(env),
    admin: (): Clients => clients(rig.server.url, bearer(keys.admin)),
    agent: (index: number): Clients => clients(rig.server.url, bearer(keys.agents[index] ?? "")),
    bytes: () => ({ store: sizeOf(file), log: sizeOf(`${file}-wal`) }),

    async start() {
      rig.server = await spawnServer(env);
    },

    /** A reader leaves the write-ahead log as it finds it, so recovery is still the server's to do. */
    inStore<Result>(work: (db: Sqlite.Database) => Result, { readonly = true } = {}): Result {
      const db = new Sqlite(file, { readonly, timeout: 60_000 });
      try {
        return work(db);
      } finally {
        db.close();
      }
    },

    count: (from: string) =>
      rig.inStore((db) => db.prepare(`SELECT count(*) FROM ${from}`).pluck().get() as number),

    /** Makes an agent's reports a year old, for the next start to sweep. */
    expire: (agent: string) =>
      rig.inStore(
        (db) =>
          db
            .prepare(
              `UPDATE agent_reports SET created_at = created_at - 365 * 86400000
               WHERE agent_name = ? AND created_at > unixepoch('now', '-1 month') * 1000`,
            )
            .run(agent).changes,
        { readonly: false },
      ),

    /** In MiB: the whole process, and the main thread's heap. */
    async memory() {
      const { text } = await rig.admin().rest("GET", "/metrics");
      const read = (name: string) => Number(new RegExp(`^${name} (\\S+)`, "m").exec(text)?.[1]) / MIB;
      return { resident: read("process_resident_memory_bytes"), heap: read("nodejs_heap_size_used_bytes") };
    },

    /** The most milliseconds that the main thread was busy at a stretch, since this was last called. */
    async longestStall() {
      const printed = rig.server.output().length;
      assert.ok(rig.server.child.kill("SIGUSR2"), "The server has stopped.");
      for (;;) {
        await sleep(20);
        const [, stall] = /Longest stall: (\S+) ms/.exec(rig.server.output().slice(printed)) ?? [];
        if (stall) return Number(stall);
      }
    },

    assertNoFault: () =>
      assert.doesNotMatch(
        rig.server.output(),
        /unexpected error|job failed|FATAL|uncaughtException|unhandledRejection|MaxListenersExceeded/,
      ),

    async discard() {
      await rig.server.stop("SIGKILL");
      await store.remove();
    },
  };
  return rig;
}
export type Rig = Awaited<ReturnType<typeof launch>>;

export async function withRig<Result>(agentCount: number, work: (rig: Rig) => Promise<Result>) {
  const rig = await launch(agentCount);
  try {
    return await work(rig);
  } catch (error) {
    console.error(`The server's last output:\n${rig.server.output().slice(-3000)}`);
    throw error;
  } finally {
    await rig.discard();
  }
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
