import { z } from "zod";

const pointSchema = z.object({
  at: z.string(),
  value: z.number().nullable().describe("Null marks a gap: this report did not give the metric."),
  report_id: z.string(),
});

export const trendLineSchema = z.object({
  field: z.string().describe("What the metric is known by, whatever its label."),
  label: z.string(),
  unit: z
    .string()
    .nullable()
    .describe(
      "The unit that it last came in. Earlier values are converted, and those that cannot be have an entry of their own.",
    ),
  points: z.array(pointSchema).describe("Oldest first."),
  thinned: z.boolean().describe("Whether only the highs and lows of each stretch are given."),
});
export type TrendLine = z.infer<typeof trendLineSchema>;
