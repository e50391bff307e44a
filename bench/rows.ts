import { clients } from "#test/clients";
import { launchDebrief } from "./debrief";
import type { Options } from "./options";
import { median, time } from "./stats";
import { printTable, verdict } from "./table";

const [REPORTS, ROWS] = [90, 5000];
const LATER_READS = 10;

/** Reading the past of rows in a long series of large tables, starting as soon as the last report is filed. */
export async function benchRows({ rounds }: Options): Promise<void> {
  const runs: number[][] = [];
  for (let round = 0; round < rounds; round++) runs.push(await measure());
  const [first = NaN, later = NaN, allFirst = NaN, allLater = NaN] = [0, 1, 2, 3].map((at) =>
    median(runs.map((run) => run[at] ?? NaN)),
  );
  printTable(
    "Rows over 90 reports of 5,000, ms",
    ["Request", "Measured", "Target", "Share of target"],
    [
      ["One row's history, at first", first, 1000, verdict(first / 1000, { atMost: 1 })],
      ["Another row's history", later, 100, verdict(later / 100, { atMost: 1 })],
      ["All rows, at first", allFirst, "", ""],
      ["All rows, a search", allLater, "", ""],
    ],
  );
}

async function measure(): Promise<number[]> {
  const server = await launchDebrief(1);
  const { api } = clients(server.url, server.agents[0]);
  try {
    for (let report = 0; report < REPORTS; report++) {
      const hosts = Array.from({ length: ROWS }, (_, n) => ({
        name: `host ${n}`,
        zone: `zone ${n % 7}`,
        status: (n + report) % 50 === 0 ? "degraded" : "ok",
        cost_usd: n + report / 4,
      }));
      await api.reports.create.mutate({ report_type: "bench.hosts", title: "Hosts", payload: { hosts } });
    }
    const id = (await api.series.list.query()).series[0]?.id ?? "";

    const historyOf = (n: number): Promise<number> =>
      time(async () => {
        const { entries } = await api.rows.history.query({ id, row: `host ${n}` });
        if (entries.length !== REPORTS)
          throw new Error(`A history has ${entries.length} entries of ${REPORTS}.`);
      });
    const first = await historyOf(0);
    const later: number[] = [];
    for (let n = 1; n <= LATER_READS; n++) later.push(await historyOf(n * 400));
    return [
      first,
      median(later),
      await time(() => api.rows.list.query({ id })),
      await time(() => api.rows.list.query({ id, search: "degraded" })),
    ];
  } finally {
    await server.discard();
  }
}
