import { z } from "zod";
import type { Metric } from "@/core/view/view";

export const sparkSchema = z
  .object({
    label: z.string(),
    unit: z.string().nullable(),
    values: z
      .array(z.number().nullable())
      .describe("Oldest first; the last is the report's own. Null is a gap."),
  })
  .meta({ id: "Spark", description: "A metric's last few values." });
export type Spark = z.infer<typeof sparkSchema>;

/** The recent past of the newest report's first metrics. `history` is newest first. */
export function sparksOf(history: Metric[][], most: number): Spark[] {
  const oldestFirst = history.toReversed();
  return (history[0] ?? []).slice(0, most).map(({ label, unit }, place) => {
    const isSame = (metric: Metric | undefined): boolean => metric?.label === label && metric.unit === unit;
    // A metric nearly always keeps its place, which saves the search.
    const values = oldestFirst.map(
      (metrics) => (isSame(metrics[place]) ? metrics[place] : metrics.find(isSame))?.value ?? null,
    );
    return { label, unit, values: values.slice(values.findIndex((value) => value !== null)) };
  });
}
