import { randomUUID } from "node:crypto";
import { Refusal } from "@/core/refusal";
import type { ReportHead } from "@/core/report/schemas";
import { jsonSize } from "@/core/view/json-size";
import { tasks } from "@/server/services/workload/tasks";
import { nameOf, payloadsOf, recipes } from "./growth-payloads";
import type { Options } from "./options";
import { cpuMilliseconds } from "./stats";
import { printTable, verdict } from "./table";

/** The first is about the most that the main thread reads itself. */
const [SMALL, LARGE] = [60_000, 480_000];
const RECIPES = 200;
const SHOWN = 8;
/** Below this many CPU milliseconds at the larger size, a ratio is noise. */
const NOTICEABLE = 100;

const ABOUT = { report_type: "bench.growth", title: "Growth", display_hint: null };

/** Under a new id, so that nothing is found in a cache. */
function reader(text: string): (name: "view" | "rows" | "export", input?: object) => Promise<unknown> {
  const head = { ...ABOUT, id: randomUUID(), status: "ok", created_at: "2027-01-01" } as ReportHead;
  return (name, input) =>
    tasks.runReportQuery({ name, input, head, settings: [], text }).catch((error: unknown) => {
      // Not every shape has rows.
      if (!(error instanceof Refusal)) throw error;
    });
}

/** The server's own tasks, on two editions of a payload. Each returns what it would store or send. */
const STAGES: Record<string, (before: string, after: string) => unknown> = {
  filing: (text) =>
    tasks.prepareReports({
      reports: [{ ...ABOUT, payload: JSON.parse(text) as unknown }],
      sender: { agentName: "bench", now: Date.now() },
      isBatch: false,
    }),
  viewing: async (text) => {
    const read = reader(text);
    return [await read("view"), await read("rows", { offset: 0, limit: 1000, search: "1" })];
  },
  comparing: (before, after) =>
    tasks.compareStored({
      before: { ...ABOUT, payload: before },
      after: { ...ABOUT, payload: after },
      ...{ earlier: [], between: [], steps: 1, keys: new Map(), settings: [] },
    }),
  exporting: async (text) => {
    const read = reader(text);
    return [await read("export", { format: "md" }), await read("export", { format: "csv" })];
  },
};

interface Cost {
  bytes: number;
  cpu: number;
  output: number;
}

async function costOf(stage: (typeof STAGES)[string], [before, after]: [string, string]): Promise<Cost> {
  let result: unknown;
  const cpu = await cpuMilliseconds(async () => (result = await stage(before, after)));
  return { bytes: before.length, cpu, output: jsonSize(result, Infinity) };
}

const growthOf = (small: Cost, large: Cost, of: "cpu" | "output"): number =>
  large[of] / large.bytes / (small[of] / small.bytes);

/** A seeded search for payloads whose cost, in time or in output, grows faster than their size. */
export async function benchGrowth({ seed, scale, rounds }: Options): Promise<void> {
  const found: { name: string; stage: string; small: Cost; large: Cost }[] = [];
  for (const recipe of recipes(seed, Math.ceil(RECIPES * scale))) {
    const [smaller, larger] = [payloadsOf(recipe, SMALL), payloadsOf(recipe, LARGE)];
    if (!smaller || !larger) continue;
    for (const [stage, run] of Object.entries(STAGES)) {
      let [small, large] = [await costOf(run, smaller), await costOf(run, larger)];
      // Compiling and collecting garbage only ever add time, so a suspect keeps the least of several.
      const isSuspect = (): boolean =>
        small.cpu > NOTICEABLE || (large.cpu > NOTICEABLE && growthOf(small, large, "cpu") > 2);
      const least = (a: Cost, b: Cost): Cost => (a.cpu < b.cpu ? a : b);
      for (let round = 1; round < rounds && isSuspect(); round++)
        [small, large] = [least(small, await costOf(run, smaller)), least(large, await costOf(run, larger))];
      found.push({ name: nameOf(recipe), stage, small, large });
    }
  }

  const print = (title: string, badness: (small: Cost, large: Cost) => number): void =>
    printTable(
      `${title} (seed ${seed}, ${found.length} trials)`,
      [
        "Payload",
        "Work",
        "60 KB, CPU ms",
        "480 KB, CPU ms",
        "Time a byte, at most 2×",
        "Bytes out for one in",
      ],
      found
        .toSorted((a, b) => badness(b.small, b.large) - badness(a.small, a.large))
        .slice(0, SHOWN)
        .map(({ name, stage, small, large }) => [
          ...[name, stage, small.cpu, large.cpu],
          large.cpu < NOTICEABLE
            ? "too quick to tell"
            : verdict(growthOf(small, large, "cpu"), { atMost: 2 }),
          large.output / large.bytes,
        ]),
    );
  print("Time that grows fastest", (small, large) =>
    large.cpu < NOTICEABLE ? 0 : growthOf(small, large, "cpu"),
  );
  print("Slowest at 60 KB", (small) => small.cpu);
  print("Most output", (_, large) => large.output / large.bytes);
}
