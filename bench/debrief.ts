import { bearer, clients, PASSWORD, type Clients } from "#test/clients";
import { debrief, spawnServer } from "#test/process";
import { freshStore } from "#test/store";

type Headers = Record<string, string>;

export const ADMIN = "admin@example.com";

export interface Debrief {
  url: string;
  pid: number;
  env: Record<string, string>;
  admin: Clients;
  /** Each agent's credential. Agent `n` is named `agent-n`. */
  agents: Headers[];
  addPerson(email: string, ...options: string[]): Promise<Clients>;
  assertStored(expected: number): Promise<void>;
  stop(): Promise<void>;
  /** Stops it and removes its store. */
  discard(): Promise<void>;
}

/** The built product on an empty store, as shipped but for the rate limit. */
export async function launchDebrief(agentCount: number): Promise<Debrief> {
  const store = await freshStore();
  const env = { ...store.env, DEBRIEF_RATE_LIMIT: "0", DEBRIEF_LOG_LEVEL: "info" };
  const server = await spawnServer(env);

  async function addPerson(email: string, ...options: string[]): Promise<Clients> {
    await debrief(env, ["user", "add", email, "--password-stdin", ...options], PASSWORD);
    const { stdout } = await debrief(env, ["user", "key", email, "--json"]);
    return clients(server.url, bearer((JSON.parse(stdout) as { key: string }).key));
  }

  const admin = await addPerson(ADMIN, "--admin");
  const agents: Headers[] = [];
  while (agents.length < agentCount) {
    agents.push(bearer((await admin.api.agents.create.mutate({ name: `agent-${agents.length}` })).key));
  }

  return {
    url: server.url,
    pid: server.child.pid ?? 0,
    env,
    admin,
    agents,
    addPerson,
    async assertStored(expected) {
      let stored = 0;
      for (const index of agents.keys())
        stored += (await admin.api.agents.get.query({ name: `agent-${index}` })).report_count;
      if (stored !== expected)
        throw new Error(`${expected} reports were acknowledged, but ${stored} are stored.`);
    },
    stop: () => server.stop(),
    async discard() {
      await server.stop();
      await store.remove();
    },
  };
}
