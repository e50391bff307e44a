import { onTestFinished } from "vitest";
import { operator, type Role } from "@/server/access/actor";
import { issueKey } from "@/server/auth/keys/issue";
import { hashNewPassword, storePassword } from "@/server/auth/passwords/store";
import type { JobName } from "@/server/jobs/jobs";
import { startServer } from "@/server/main";
import type { Clock } from "@/server/platform/clock";
import { createAgent } from "@/server/services/agents/create";
import { addPerson } from "@/server/services/people/add";
import { bearer, clients, PASSWORD, signIn } from "./clients";
import { migratedStore } from "./migrated-store";
import { withoutNext } from "./without-next";

interface Options {
  env?: Record<string, string>;
  clock?: Clock;
  /** No background job runs unless it is named here, so that none can race the test. */
  jobs?: JobName[];
  /** Is given the way to stop it, if it must outlast one test. */
  onFinished?: (stop: () => Promise<void>) => void;
}

let passwordHash: Promise<string> | undefined;

/**
 * The real server on a real port, less Next: `/mcp` goes straight to the handler that Next's route calls.
 * It has an empty store, unless `env` names another, and stops when the test ends.
 */
export async function serve({ env, clock, jobs = [], onFinished = onTestFinished }: Options = {}) {
  const store = await migratedStore();
  const server = await startServer({
    env: { ...store.env, ...env },
    clock,
    jobs,
    startPages: withoutNext,
  });
  onFinished(async () => {
    await server.stop();
    await store.remove();
  });

  const url = server.runtime.settings.publicUrl;
  const ctx = { ...server.runtime, actor: operator("test") };

  async function personalKey(user_id: string, read_only = false) {
    const { key } = await ctx.db.write((tx) => issueKey(ctx, tx, { user_id, read_only }, user_id));
    return { key, ...clients(url, bearer(key)) };
  }

  /** Their clients use a personal key; `browser()` gives clients that use a cookie. */
  async function person(name: string, role: Role = "member") {
    const { id, email } = await addPerson(ctx, { email: `${name}@example.com`, role });
    const hash = await (passwordHash ??= hashNewPassword(PASSWORD));
    await ctx.db.write((tx) => storePassword(tx, id, hash));
    return {
      id,
      email,
      ...(await personalKey(id)),
      readOnly: () => personalKey(id, true),
      browser: async () => clients(url, await signIn(url, email)),
    };
  }

  async function agent(name: string, owner: { id: string }, { read_fleet = false } = {}) {
    const { key } = await createAgent(ctx, { name, owner_id: owner.id, read_fleet });
    return { name, key, ...clients(url, bearer(key)) };
  }

  return { ...server, url, ctx, env: { ...store.env, ...env }, person, agent, anonymous: clients(url) };
}

/** Three people, and one agent that belongs to `owner` and is shared with no one. */
export async function team(options?: Options) {
  const server = await serve(options);
  const admin = await server.person("admin", "admin");
  const owner = await server.person("owner");
  const colleague = await server.person("colleague");
  return { ...server, admin, owner, colleague, scout: await server.agent("scout", owner) };
}
export type Team = Awaited<ReturnType<typeof team>>;
