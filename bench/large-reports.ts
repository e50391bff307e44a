import { clients, type Clients } from "#test/clients";
import type { Json } from "@/core/json/value";
import { adminContext, firstScreen, launchBrowser } from "./chromium";
import { launchDebrief } from "./debrief";
import type { Options } from "./options";
import { contentMaker } from "./reports";
import { median, takingTurns, time } from "./stats";
import { printTable, verdict } from "./table";

/** On the first screen of every report here. */
const FIRST = "Firstword";

interface Shape {
  name: string;
  type: string;
  small: number;
  large: number;
  payload(count: number, make: ReturnType<typeof contentMaker>): Json;
}

const TABLE: Shape = {
  name: "A table of 40,000 rows",
  type: "prospector.leads",
  small: 10,
  large: 40_000,
  payload: (count, { times, words, number }) =>
    times(count, (index) => ({
      company: index === 0 ? FIRST : words(2),
      deal: `$${number(90_000).toLocaleString("en")}`,
      stage: ["new", "contacted", "qualified"][number(3)] ?? "",
      day: `2026-12-${10 + number(20)}`,
      note: words(4),
    })),
};

const SHAPES: Shape[] = [
  TABLE,
  {
    name: "A timeline of 20,000 events",
    type: "recon.changes",
    small: 10,
    large: 20_000,
    payload: (count, { times, words }) => ({
      events: times(count, (index) => ({
        ts: new Date(Date.UTC(2026, 11, 1) - index * 600_000).toISOString(),
        label: index === 0 ? FIRST : words(8),
        detail: words(16),
      })),
    }),
  },
  {
    name: "A megabyte of markdown",
    type: "chief-of-staff.brief",
    small: 3,
    large: 3000,
    payload: (count, { times, words }) => ({
      markdown: [FIRST, ...times(count, () => `## ${words(3)}\n\n${words(40)}.\n\n- ${words(8)}`)].join(
        "\n\n",
      ),
    }),
  },
  {
    name: "A tree of 65,536 leaves",
    type: "custom.state",
    small: 1,
    large: 8,
    payload(levels, { times, words }) {
      const branch = (left: number): Json =>
        left === 0 ? words(8) : Object.fromEntries(times(4, (index) => [`part${index}`, branch(left - 1)]));
      return { first: FIRST, tree: branch(levels) };
    },
  },
];

/** How soon a large report shows beside a small one of its shape, and what each later page costs. */
export async function benchLargeReports({ rounds }: Options): Promise<void> {
  const browser = await launchBrowser();
  const server = await launchDebrief(1);
  const agent = clients(server.url, server.agents[0]);
  const context = await adminContext(browser, server.url);

  const screens: (string | number)[][] = [];
  for (const shape of SHAPES) {
    const opened = async (count: number, round: number): Promise<number[]> => {
      const path = `/reports/${await file(agent, shape, count, round)}`;
      return [await firstScreen(context, path, FIRST), await firstScreen(context, path, FIRST)];
    };
    const runs = await takingTurns(rounds, {
      small: (round) => opened(shape.small, round),
      large: (round) => opened(shape.large, round),
    });
    for (const [visit, when] of ["first visit", "later visit"].entries()) {
      const [small = NaN, large = NaN] = [runs.small, runs.large].map((each) =>
        median(each.map((run) => run[visit] ?? NaN)),
      );
      screens.push([
        `${shape.name}, ${when}`,
        small,
        large,
        "at most 2×",
        verdict(large / small, { atMost: 2 }),
      ]);
    }
  }
  await browser.close();

  const paging = await pagingCosts(agent, rounds);
  await server.discard();
  printTable("The first screen in Chromium, ms", ["Report", "Small", "Large", "Target", "Measured"], screens);
  printTable("100 rows of 40,000, ms", ["Request", "First page", "Next page"], paging);
}

/** Under a subject of its own, so that no comparison with an earlier report runs meanwhile. */
async function file(
  agent: Clients,
  { type, name, payload }: Shape,
  count: number,
  round: number,
): Promise<string> {
  const report = {
    report_type: type,
    title: name,
    subject: `${count} ${round}`,
    payload: payload(count, contentMaker(round)),
  };
  return (await agent.api.reports.create.mutate(report)).report_id;
}

async function pagingCosts(agent: Clients, rounds: number): Promise<(string | number)[][]> {
  const queries = {
    "As sent": {},
    "Sorted by amount": { sort: 1 },
    "Sorted by name": { sort: 0 },
    Filtered: { search: "qualified" },
  };
  const runs: number[][][] = [];
  for (let round = 0; round < rounds; round++) {
    const id = await file(agent, TABLE, TABLE.large, rounds + round);
    await agent.api.views.get.query({ id });
    const run: number[][] = [];
    for (const query of Object.values(queries)) {
      const page = (offset: number): Promise<number> =>
        time(() => agent.api.views.rows.query({ id, offset, ...query }));
      run.push([await page(0), await page(10_000)]);
    }
    runs.push(run);
  }
  return Object.keys(queries).map((name, at) => [
    name,
    ...[0, 1].map((page) => median(runs.map((run) => run[at]?.[page] ?? NaN))),
  ]);
}
