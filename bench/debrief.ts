import { bearer, clients, PASSWORD, type Clients } from "#test/clients";
import { debrief, spawnServer } from "#test/process";
import { freshStore } from "#test/store";
import { countReports } from "./store";

type Headers = Record<string, string>;

export const ADMIN = "admin@example.com";

export interface Debrief {
  url: string;
  env: Record<string, string>;
  admin: Clients;
  /** Each agent's credential. Agent `n` is named `agent-n`. */
  agents: Headers[];
  addPerson(email: string, ...options: string[]): Promise<Clients>;
  countReports(): Promise<number>;
  stop(): Promise<void>;
  /** Stops it and removes its store. */
  discard(): Promise<void>;
}

/** As shipped, but for the rate limit. */
export const SETTINGS = { PORT: "0", DEBRIEF_RATE_LIMIT: "0", DEBRIEF_LOG_LEVEL: "info" };

/** The built product on an empty store. */
export async function launchDebrief(agentCount: number, dataDir?: string): Promise<Debrief> {
  const store = await freshStore();
  const env = { ...store.env, ...SETTINGS, DEBRIEF_DATA_DIR: dataDir ?? store.dataDir };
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
    env,
    admin,
    agents,
    addPerson,
    countReports: () => countReports(env),
    stop: () => server.stop(),
    async discard() {
      await server.stop();
      await store.remove();
    },
  };
}
