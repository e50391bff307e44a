import { z } from "zod";
import { type Metric, pairMetrics, valueIn } from "@/core/fields/metric";
import { directionSchema } from "@/core/settings/settings";

export const sparkSchema = z
  .object({
    field: z.string().describe("What the metric is known by, whatever its label."),
    label: z.string(),
    kind: z
      .enum(["number", "length", "cell"])
      .describe(
        "A number, the length of a list, or a number in one of several records that are kept by key.",
      ),
    unit: z.string().nullable(),
    good: directionSchema.optional(),
    text: z.string().optional().describe("The last value as it was written, where it came as text."),
    values: z
      .array(z.number().nullable())
      .describe("Oldest first, all in `unit`; the last is the report's own. Null is a gap."),
  })
  .meta({ id: "Spark", description: "A metric's last few values." });
export type Spark = z.infer<typeof sparkSchema>;

/** The recent past of the newest report's first metrics. `history` is newest first. */
export function sparksOf(history: Metric[][], most: number): Spark[] {
  const [newest = []] = history;
  const oldestFirst = history.map((metrics) => pairMetrics(newest, metrics)).reverse();
  return newest.slice(0, most).map(({ field, label, kind, unit, good, text }, at) => {
    const values = oldestFirst.map((paired) => (paired[at] ? valueIn(unit, paired[at]) : null));
    return {
      field,
      label,
      kind,
      unit,
      good,
      text,
      values: values.slice(values.findIndex((value) => value !== null)),
    };
  });
}
