import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ReportArguments } from "@/core/report/schemas";
import { asBatch, overMcp, overRest, toNtfy, toPrefect } from "./calls";
import { launchDebrief, type Debrief } from "./debrief";
import type { Call } from "./load";
import type { Options } from "./options";
import { launchNtfy, launchPrefect, type Peer } from "./peers";
import { nineRows } from "./reports";
import { median, takingTurns, time } from "./stats";
import { caughtUp } from "./store";
import { figure, printTable, ratio, verdict } from "./table";
import { postFor } from "./wrk";

const AGENTS = 32;
const SECONDS = 10;
/** Reports are made before any clock starts: enough for this many a second. */
const MOST_A_SECOND = 12_000;

type Reports = [ReportArguments, ...ReportArguments[]];

interface Contender {
  launch(): Promise<Debrief | Peer>;
  reportsACall: number;
  callOf(reports: Reports, agent: number, key?: Record<string, string>): Call;
  /** Text that only an answer of success has. */
  receipt: string;
}

interface Round {
  perSecond: number;
  p99: number;
  refused: number;
  /** Seconds from the end of the round until Debrief's row index has every report. */
  indexing: number;
}

const TARGETS: [ours: string, theirs: string, atLeast: number][] = [
  ["MCP", "Prefect", 4],
  ["REST", "Prefect", 13],
  ["REST", "ntfy", 2],
  ["Batches of 100", "Prefect", 30],
];

function contendersOf({ prefect, ntfy }: Options): Record<string, Contender> {
  const debrief = { launch: () => launchDebrief(AGENTS), reportsACall: 1, receipt: "report_id" };
  const contenders: Record<string, Contender> = {
    MCP: { ...debrief, callOf: ([report], _, key) => overMcp(report, key) },
    REST: { ...debrief, callOf: ([report], _, key) => overRest(report, key) },
    "Batches of 100": { ...debrief, reportsACall: 100, callOf: (reports, _, key) => asBatch(reports, key) },
  };
  const peer = { reportsACall: 1, receipt: '"id"' };
  if (prefect)
    contenders.Prefect = {
      ...peer,
      launch: () => launchPrefect(prefect),
      callOf: ([report], agent) => toPrefect(report, agent),
    };
  if (ntfy)
    contenders.ntfy = {
      ...peer,
      launch: () => launchNtfy(ntfy, AGENTS),
      callOf: ([report], agent, key) => toNtfy(report, agent, key),
    };
  return contenders;
}

/** Writes each agent's bodies to a file, and returns the files. */
function writeBodies(
  prefix: string,
  { reportsACall, callOf }: Contender,
  supply: ReportArguments[][],
): string[] {
  return supply.map((reports, agent) => {
    const lines = [];
    for (let first = 0; first < reports.length; first += reportsACall)
      lines.push(callOf(reports.slice(first, first + reportsACall) as Reports, agent).body);
    // Flushed now, so that writing it back does not compete with a contender's commits.
    writeFileSync(`${prefix}-${agent}`, lines.join("\n"), { flush: true });
    return `${prefix}-${agent}`;
  });
}

async function runRound(contender: Contender, files: string[], seconds: number): Promise<Round> {
  const server = await contender.launch();
  try {
    const senders = files.map((bodies, agent) => ({
      ...contender.callOf([nineRows(0, agent)], agent, server.agents[agent]),
      bodies,
    }));
    const load = await postFor(seconds, server.url, senders, contender.receipt);
    const indexing = "env" in server ? (await time(() => caughtUp(server.env, "rows"))) / 1000 : NaN;

    if (load.acknowledged === 0)
      throw new Error(`No call succeeded in ${seconds} s, and ${load.refused} were refused.`);
    // Calls that are under way as the round ends may be stored too. They earn nothing.
    const [acknowledged, stored] = [load.acknowledged * contender.reportsACall, await server.countReports()];
    if (stored < acknowledged)
      throw new Error(`${acknowledged} reports were acknowledged, but ${stored} are stored.`);
    return { perSecond: acknowledged / load.seconds, p99: load.p99, refused: load.refused, indexing };
  } finally {
    await server.discard();
  }
}

/** Debrief and its peers take the same tables, each newly started for each round. */
export async function benchWrites(options: Options): Promise<void> {
  const seconds = Math.ceil(SECONDS * options.scale);
  const supply = Array.from({ length: AGENTS }, (_, agent) =>
    Array.from({ length: Math.ceil((seconds * MOST_A_SECOND) / AGENTS / 100) * 100 }, (_, run) =>
      nineRows(run, agent),
    ),
  );
  const folder = mkdtempSync(join(tmpdir(), "debrief-bodies-"));
  const turns = Object.entries(contendersOf(options)).map(([name, contender]) => {
    const files = writeBodies(join(folder, name), contender, supply);
    return [name, () => runRound(contender, files, seconds)] as const;
  });
  const runs = await takingTurns(options.rounds, Object.fromEntries(turns)).finally(() =>
    rmSync(folder, { recursive: true }),
  );

  const each = (name: string, measure: keyof Round): number[] =>
    runs[name]?.map((round) => round[measure]) ?? [];
  printTable(
    "Filing",
    [
      "Contender",
      "Reports a second",
      "Each round",
      "p99 of a call, ms",
      "Calls refused",
      "Rows indexed after, s",
    ],
    Object.keys(runs).map((name) => [
      name,
      median(each(name, "perSecond")),
      each(name, "perSecond").map(figure).join(" · "),
      median(each(name, "p99")),
      each(name, "refused").reduce((sum, count) => sum + count),
      median(each(name, "indexing")) || "",
    ]),
  );
  printTable(
    "Filing against its targets",
    ["Work", "Target", "Lowest round", "Median round"],
    TARGETS.filter(([, theirs]) => theirs in runs).map(([ours, theirs, atLeast]) => {
      const ratios = each(ours, "perSecond").map(
        (rate, round) => rate / (each(theirs, "perSecond")[round] ?? NaN),
      );
      return [
        `${ours} against ${theirs}`,
        `at least ${atLeast}×`,
        verdict(Math.min(...ratios), { atLeast }),
        ratio(median(ratios)),
      ];
    }),
  );
}
