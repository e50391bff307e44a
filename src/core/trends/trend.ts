import { z } from "zod";
import { directionSchema } from "@/core/settings/settings";

export const intervalSchema = z.enum(["day", "week", "month"]);
export type Interval = z.infer<typeof intervalSchema>;

export const reducerSchema = z.enum(["sum", "mean", "min", "max", "last"]);
export type Reducer = z.infer<typeof reducerSchema>;

const pointSchema = z.object({
  at: z.string(),
  date: z
    .string()
    .optional()
    .describe(
      "Set where the point is for a date in every time zone. In a roll-up, the first of its interval.",
    ),
  value: z.number().nullable().describe("Null marks a gap: this report did not give the metric."),
  report_id: z
    .string()
    .nullable()
    .describe("Null once the report has expired. For a sum or a mean, the last report that went into it."),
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
  good: directionSchema.optional(),
  points: z.array(pointSchema).describe("Oldest first."),
  thinned: z.boolean().describe("Whether only the highs and lows of each stretch are given."),
  stopped: z.boolean().optional().describe("Set where the latest report did not give the metric."),
});
export type TrendLine = z.infer<typeof trendLineSchema>;
