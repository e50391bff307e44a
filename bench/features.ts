import { join } from "node:path";
import { clients, type Clients } from "#test/clients";
import { debrief } from "#test/process";
import type { ReportArguments } from "@/core/report/schemas";
import { ADMIN, launchDebrief } from "./debrief";
import { fill } from "./fill";
import { TABLE } from "./large-reports";
import type { Options } from "./options";
import { contentMaker } from "./reports";
import { median, takingTurns, time } from "./stats";
import { printTable, verdict } from "./table";

const ROWS = { small: 10, medium: 5000, large: 40_000 };

/** Files tables into a new series, and times each thing that can be done with the last, once and so uncached. */
async function lifeOfReport(
  agent: Clients,
  admin: Clients,
  rows: number,
  round: number,
): Promise<Record<string, number>> {
  const report = (seed: number): ReportArguments => ({
    report_type: TABLE.type,
    title: "Leads",
    subject: `${rows} ${round}`,
    payload: TABLE.payload(rows, contentMaker(seed)),
  });
  const timed = (caller: Clients, method: string, path: string, body?: string): Promise<number> =>
    time(async () => {
      const { status, text } = await caller.rest(method, path, body);
      if (status >= 300) throw new Error(`${path} answered ${status}: ${text}`);
    });

  const [first, second, third] = [report(round), report(round + 10), report(round + 20)];
  const filing = {
    "Filing, REST": await timed(agent, "POST", "/reports", JSON.stringify(first)),
    "Filing, MCP": await time(() => agent.tool("report", second)),
    "Filing, tRPC": await time(() => agent.api.reports.create.mutate(third)),
  };
  const id = (await agent.rest("POST", "/reports", report(round + 100))).body.report_id as string;
  const get = (path: string): Promise<number> => timed(admin, "GET", `/reports/${id}${path}`);
  return {
    ...filing,
    "The whole report": await get(""),
    "Its view": await get("/view"),
    "Rows, sorted": await get("/rows?sort=1"),
    "What changed": await get("/changes"),
    "`get_report`": await time(() => agent.tool("get_report", { report_id: id })),
    CSV: await get("/export?format=csv"),
    XLSX: await get("/export?format=xlsx"),
    Markdown: await get("/export?format=md"),
    Deleting: await timed(admin, "DELETE", `/reports/${id}`),
  };
}

/** The reports are in two series, and the trend is of the one with more metrics. */
async function workOnStoreOf(reports: number): Promise<number[]> {
  const server = await launchDebrief(2);
  await fill(server, reports);
  const { api } = server.admin;
  const [series] = (await api.series.list.query({ agent_name: "agent-1" })).series;
  const run = (...args: string[]): Promise<number> => time(() => debrief(server.env, args));
  const times = [
    await time(() => api.series.trend.query({ id: series?.id ?? "" })),
    await run("agent", "add", "extra", "--owner", ADMIN),
  ];
  if (!server.env.DEBRIEF_DATABASE_URL) {
    const file = join(server.env.DEBRIEF_DATA_DIR ?? "", "copy");
    times.push(await run("backup", file));
    await server.stop();
    times.push(await run("restore", file));
  }
  await server.discard();
  return times;
}

/** Whether anything grows faster than its input. */
export async function benchFeatures({ rounds }: Options): Promise<void> {
  const server = await launchDebrief(1);
  const at = (rows: number) => (round: number) =>
    lifeOfReport(clients(server.url, server.agents[0]), server.admin, rows, round);
  const runs = await takingTurns(rounds, {
    small: at(ROWS.small),
    medium: at(ROWS.medium),
    large: at(ROWS.large),
  });
  await server.discard();

  printTable(
    "A table's life, ms",
    ["Work", "10 rows", "5,000", "40,000", "Time a row, 40,000 against 5,000"],
    Object.keys(runs.small[0] ?? {}).map((work) => {
      const [small = NaN, medium = NaN, large = NaN] = Object.values(runs).map((each) =>
        median(each.map((run) => run[work] ?? NaN)),
      );
      return [
        work,
        small,
        medium,
        large,
        verdict(large / ROWS.large / (medium / ROWS.medium), { atMost: 2 }),
      ];
    }),
  );

  const [few, many] = [await workOnStoreOf(2000), await workOnStoreOf(20_000)];
  printTable(
    "Work on a whole store, ms, one run each",
    ["Work", "2,000 reports", "20,000"],
    few.map((elapsed, index) => [
      ["A trend over half of them", "`agent add`", "`backup`", "`restore`"][index] ?? "",
      elapsed,
      many[index] ?? NaN,
    ]),
  );
}
