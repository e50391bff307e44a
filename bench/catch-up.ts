import type { Clients } from "#test/clients";
import type { CatchUp } from "@/core/catch-up/catch-up";
import { type Debrief, launchDebrief } from "./debrief";
import { fill } from "./fill";
import type { Options } from "./options";
import { median, takingTurns, time } from "./stats";
import { figure, printTable, verdict } from "./table";

const AGENTS = 1000;
const REPORTS = { small: 10_000, large: 1_000_000 };

interface Store {
  server: Debrief;
  filed: number;
  /** When half of its reports had been filed. */
  halfway: string;
}

async function buildStore(count: number): Promise<Store> {
  const server = await launchDebrief(AGENTS);
  await fill(server, count / 2);
  const halfway = new Date().toISOString();
  const { as_of } = await server.admin.api.catchUp.get.query({ limit: 1 });
  await server.admin.api.catchUp.markRead.mutate({ as_of });
  await fill(server, count / 2, count / 2);
  await server.assertStored(count);
  return { server, filed: count, halfway };
}

async function read(reader: Clients, query: string): Promise<void> {
  const { status, text } = await reader.rest("GET", `/catch-up?${query}`);
  if (status !== 200 || (JSON.parse(text) as CatchUp).series_count !== AGENTS)
    throw new Error(`The catch-up answered ${status}: ${text.slice(0, 500)}`);
}

/** Gives every series a new latest report, so that no comparison is in the cache. */
async function fileAgain(store: Store): Promise<void> {
  await fill(store.server, AGENTS, store.filed);
  store.filed += AGENTS;
}

/** The longest that another request waits while `work` runs, which shows how long the main thread is held. */
async function longestWait({ server }: Store, work: Promise<void>): Promise<number> {
  let [longest, isDone] = [0, false];
  const finished = work.finally(() => (isDone = true));
  while (!isDone) longest = Math.max(longest, await time(() => server.admin.rest("GET", "/health")));
  await finished;
  return longest;
}

/** Whether the catch-up of 1,000 agents slows down as their reports pile up. */
export async function benchCatchUp({ rounds, scale }: Options): Promise<void> {
  const largeCount = Math.round(REPORTS.large * scale);
  const [small, large] = [await buildStore(REPORTS.small), await buildStore(largeCount)];

  async function row(
    name: string,
    runs: number,
    measure: (store: Store) => Promise<number>,
  ): Promise<(string | number)[]> {
    const times = await takingTurns(runs, { small: () => measure(small), large: () => measure(large) });
    const [few, many] = [median(times.small), median(times.large)];
    return [name, few, many, verdict(many / few, { atMost: 2 })];
  }
  const timed = (store: Store, query = ""): Promise<number> => time(() => read(store.server.admin, query));

  const rows = [
    await row("Unread: half of the store", 5 * rounds, timed),
    await row("Since halfway", 5 * rounds, (store) => timed(store, `since=${store.halfway}`)),
    await row("The whole store", 5 * rounds, (store) => timed(store, "hours=1000")),
    await row("Unread, with nothing cached", rounds, (store) => fileAgain(store).then(() => timed(store))),
    await row("Another request's longest wait meanwhile", rounds, async (store) => {
      await fileAgain(store);
      return longestWait(store, read(store.server.admin, ""));
    }),
  ];
  for (const { server } of [small, large]) await server.discard();
  printTable(
    "The catch-up of 1,000 agents, ms",
    ["Work", figure(REPORTS.small), figure(largeCount), "Ratio"],
    rows,
  );
}
