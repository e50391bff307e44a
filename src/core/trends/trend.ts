import { z } from "zod";

const pointSchema = z.object({
  at: z.string(),
  value: z.number().nullable().describe("Null marks a gap: this report did not give the metric."),
  report_id: z.string(),
});

export const trendLineSchema = z.object({
  label: z.string(),
  unit: z.string().nullable().describe("A metric whose unit changed has one entry for each unit."),
  points: z.array(pointSchema).describe("Oldest first."),
  thinned: z.boolean().describe("Whether only the highs and lows of each stretch are given."),
});
export type TrendLine = z.infer<typeof trendLineSchema>;
