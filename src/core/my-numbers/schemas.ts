import { z } from "zod";
import { directionSchema } from "@/core/settings/settings";

export const showSchema = z
  .enum(["latest", "today", "week", "month"])
  .describe("The latest value, or the sum for today, this week (from Monday) or this month.");
export type Show = z.infer<typeof showSchema>;

const figureSchema = z.object({
  value: z.number().nullable().describe("Null if no report in the span gave it."),
  unit: z.string().nullable(),
  text: z.string().optional().describe("The value as it was written, where it came as text."),
  good: directionSchema.optional(),
  before: z
    .number()
    .nullable()
    .describe("The value before or, for a sum, the sum up to the same point of the span before."),
  chart: z
    .array(z.number().nullable())
    .describe("Oldest first: its last few values or, for a sum, each day's."),
  caveat: z
    .enum(["late", "missing", "stale", "other_units", "expired", "too_many"])
    .nullable()
    .describe(
      "Why not to trust it: a report is late, the latest lacks it, none has come for long, a sum leaves out values in another unit or the tables of expired reports, or a total has too many series.",
    ),
  filed_at: z.string().nullable().describe("When its series last had a report."),
});
export type Figure = z.infer<typeof figureSchema>;

/** All that a wall is told of a number. It names no agent, series or report. */
export const wallNumberSchema = figureSchema.extend({ id: z.string(), name: z.string(), show: showSchema });
export type WallNumber = z.infer<typeof wallNumberSchema>;

export const myNumberSchema = wallNumberSchema
  .extend({
    series_id: z.string().nullable().describe("Null for a total across series."),
    agent_name: z.string().nullable(),
    report_type: z.string(),
    subject: z.string().nullable(),
    metric: z.string(),
    block: z.string().nullable(),
    row: z.string().nullable(),
    is_on_wall: z.boolean().describe("Whether you manage all of its agents, and so may show it on a wall."),
  })
  .meta({ id: "MyNumber" });
export type MyNumber = z.infer<typeof myNumberSchema>;
