import { z } from "zod";
import { pairMetrics, valueIn } from "@/core/fields/metric";
import { directionSchema } from "@/core/settings/settings";
import type { FieldStats } from "./summary";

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
export function sparksOf(history: FieldStats[][], most: number): Spark[] {
  const [newest = []] = history;
  const oldestFirst = history.map((fields) => pairMetrics(newest, fields)).reverse();
  return newest.slice(0, most).map(({ field, label, kind, good, text, stats }, at) => {
    const unit = stats[0]?.unit ?? null;
    const values = oldestFirst.map((paired) => {
      const own = paired[at]?.stats[0];
      return own ? valueIn(unit, { value: own.last.value, unit: own.unit }) : null;
    });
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
