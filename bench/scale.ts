import { Client } from "undici";
import type { Clients } from "#test/clients";
import { spawnServer } from "#test/process";
import { asBatch, overRest } from "./calls";
import { launchDebrief, type Debrief } from "./debrief";
import { fill } from "./fill";
import { deal, runLoad, send } from "./load";
import type { Options } from "./options";
import { COMMON_WORD, smallReport } from "./reports";
import { median, takingTurns, time } from "./stats";
import { figure, printTable, verdict } from "./table";

const AGENTS = 1000;
const SMALL = 10_000;
const LARGE = 1_000_000;
const RARE_WORD = "quetzal";
/** So that the rare word, status and type each fill a page, for any viewer, in both stores. */
const RARE_REPORTS = 60;
const TREND_REPORTS = 200;
const FIRST_PAGE = "Feed";
const COMMON_SEARCH = "Search, a word in every report";

interface Store {
  server: Debrief;
  viewers: Record<string, Clients>;
  /** The same questions for either store, each asked of its own middle. */
  paths: Record<string, string>;
}

async function memberWhoSees(server: Debrief, agents: number): Promise<Clients> {
  const email = `sees-${agents}@example.com`;
  const member = await server.addPerson(email);
  for (let agent = 0; agent < agents; agent++)
    await server.admin.api.agents.share.mutate({ name: `agent-${agent}`, email });
  return member;
}

async function buildStore(count: number): Promise<Store> {
  const server = await launchDebrief(AGENTS);
  const { admin, agents, url } = server;
  const viewers = {
    admin,
    "sees 3": await memberWhoSees(server, 3),
    "sees 500": await memberWhoSees(server, 500),
  };

  // The rare reports are the oldest, where a scan would find them last.
  const special = (length: number, changes: object): ReturnType<typeof asBatch> =>
    asBatch(
      Array.from({ length }, (_, index) => ({ ...smallReport(count + index, 1), ...changes })),
      agents[1],
    );
  await runLoad(url, [
    [special(RARE_REPORTS, { report_type: "rare.sighting", title: `A ${RARE_WORD}`, status: "error" })],
  ]);
  await runLoad(
    url,
    deal(TREND_REPORTS, 1, (index) => overRest({ ...smallReport(index, 1), subject: "fixed" }, agents[1])),
  );
  const start = new Date().toISOString();
  await fill(server, count / 2);
  const middle = await admin.api.reports.list.query({ limit: 1 });
  const halfway = new Date().toISOString();
  await fill(server, count / 2, count / 2);
  await server.assertStored(count + RARE_REPORTS + TREND_REPORTS);

  const { series } = await admin.api.series.list.query({ agent_name: "agent-1", report_type: "ops.health" });
  const trendOf = (subject: string | null): string =>
    `/series/${series.find((each) => each.subject === subject)?.id}/trend`;
  const paths = {
    [FIRST_PAGE]: "/reports",
    "Feed, halfway down": `/reports?cursor=${middle.next_cursor}`,
    "Feed by agent": "/reports?agent_name=agent-1",
    "Feed by type": "/reports?report_type=ops.health",
    "Feed by a rare type": "/reports?report_type=rare.sighting",
    "Feed by namespace": "/reports?report_type=ops.*",
    "Feed by a rare namespace": "/reports?report_type=rare.*",
    "Feed by a rare status": "/reports?status=error",
    "Feed by time": `/reports?since=${start}&until=${halfway}`,
    "Feed, folded": "/feed",
    "Feed, unread": "/reports?unread=true",
    "Feed, pinned": "/reports?pinned=true",
    Overview: "/overview",
    [`Trend of ${TREND_REPORTS} reports`]: trendOf("fixed"),
    "Trend of a series that grew with the store": trendOf(null),
    Attention: "/attention",
    "Search, a rare word": `/reports?search=${RARE_WORD}`,
    [COMMON_SEARCH]: `/reports?search=${COMMON_WORD}`,
  };
  return { server, viewers, paths };
}

/** The median for each store, with the two taking turns. */
async function onBoth(
  stores: [Store, Store],
  rounds: number,
  measure: (store: Store, round: number) => Promise<number>,
): Promise<[number, number]> {
  const { small, large } = await takingTurns(rounds, {
    small: (round) => measure(stores[0], round),
    large: (round) => measure(stores[1], round),
  });
  return [median(small), median(large)];
}

const comparison = (small: number, large: number): string =>
  `${figure(small)} → ${figure(large)}, ${verdict(large / small, { atMost: 2 })}`;

async function benchQuestions(stores: [Store, Store], rounds: number): Promise<void> {
  const clients = new Map(stores.map((store) => [store, new Client(store.server.url)]));
  const viewers = Object.keys(stores[0].viewers);
  const firstPage = new Map<string, number>();
  const rows = [];

  for (const work of Object.keys(stores[0].paths)) {
    const cells = [];
    for (const viewer of viewers) {
      const [small, large] = await onBoth(stores, 15 * rounds, (store) =>
        time(() =>
          send(clients.get(store) as Client, {
            path: `/api${store.paths[work]}`,
            headers: store.viewers[viewer]?.headers,
          }),
        ),
      );
      if (work === FIRST_PAGE) firstPage.set(viewer, large);
      const againstFeed = verdict(large / (firstPage.get(viewer) ?? NaN), { atMost: 20 });
      cells.push(
        work === COMMON_SEARCH
          ? `${figure(small)} → ${figure(large)}, ${againstFeed} the feed`
          : comparison(small, large),
      );
    }
    rows.push([work, ...cells]);
  }
  await Promise.all([...clients.values()].map((client) => client.close()));
  printTable("Reading, in ms, as the store grows", ["Work", ...viewers], rows);
}

export async function benchScale({ rounds, scale }: Options): Promise<void> {
  const stores: [Store, Store] = [await buildStore(SMALL), await buildStore(LARGE * scale)];
  await benchQuestions(stores, rounds);

  const count = 2000;
  const filing = await onBoth(stores, rounds, ({ server }, round) => {
    const calls = deal(count, 32, (index, agent) =>
      overRest(smallReport(2 * LARGE + round * count + index, agent), server.agents[agent]),
    );
    return time(() => runLoad(server.url, calls));
  });

  for (const { server } of stores) await server.stop();
  const starting = await onBoth(stores, rounds, async ({ server }) => {
    const start = performance.now();
    const again = await spawnServer(server.env);
    await fetch(`${again.url}/api/health`);
    const elapsed = performance.now() - start;
    await again.stop();
    return elapsed;
  });
  for (const { server } of stores) await server.discard();

  printTable(
    "Filing and starting, in ms, as the store grows",
    ["Work", `${figure(SMALL)} → ${figure(LARGE * scale)} reports`],
    [
      ["Filing 2,000 over REST", comparison(...filing)],
      ["Starting", comparison(...starting)],
    ],
  );
}
