import { compareReports } from "@/core/changes/compare";
import type { Json } from "@/core/json/value";
import type { ViewSource } from "@/core/view/view";
import type { Options } from "./options";
import { cpuMilliseconds, median } from "./stats";
import { printTable, verdict } from "./table";

const [SMALL, LARGE] = [5000, 40_000];

const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

/** Each makes the earlier payload with `shift` 0, and the later one with 1. */
const CASES: Record<string, (size: number, shift: number) => Json> = {
  "Rows: reordered, a tenth changed": (size, shift) =>
    times(size, (n) => (shift ? size - n : n)).map((n) => ({
      name: `host ${n}`,
      zone: `z${n % 7}`,
      load: n % 10 ? n : n + shift,
    })),
  "Rows: none shared": (size, shift) => times(size, (n) => ({ name: `lead ${shift} ${n}`, score: n % 100 })),
  "Rows: no column identifies them": (size, shift) =>
    times(size, (n) => ({ zone: `z${n % 3}`, load: (n + shift) % 5 })),
  "Text: every line edited": (size, shift) => ({
    markdown: times(size, (n) => `Page ${n} has ${shift} faults.`).join("\n"),
  }),
};

/** Whether comparing two reports takes time in proportion to their size. */
export async function benchChanges({ rounds }: Options): Promise<void> {
  const rows = [];
  for (const [name, payloadOf] of Object.entries(CASES)) {
    const timeAt = async (size: number): Promise<number> => {
      const reportOf = (shift: number): ViewSource => ({
        report_type: "bench.changes",
        display_hint: null,
        payload: payloadOf(size, shift),
      });
      const [before, after] = [reportOf(0), reportOf(1)];
      const runs = [];
      while (runs.length < 3 * rounds) runs.push(await cpuMilliseconds(() => compareReports(before, after)));
      return median(runs);
    };
    const [large, small] = [await timeAt(LARGE), await timeAt(SMALL)];
    rows.push([name, small, large, verdict(large / LARGE / (small / SMALL), { atMost: 2 })]);
  }
  printTable(
    "Comparing two reports",
    ["Content", "5,000, CPU ms", "40,000, CPU ms", "Time a row, at most 2×"],
    rows,
  );
}
