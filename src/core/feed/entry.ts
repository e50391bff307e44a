import { z } from "zod";
import { summarySchema } from "@/core/report/schemas";

const runSchema = z.object({
  count: z.number().describe("How many reports the row stands for, `report` included."),
  oldest_cursor: z.string(),
  oldest_at: z.string(),
  period_start: z.string().nullable().describe("The start of the earliest period among them."),
  period_end: z.string().nullable().describe("The end of the latest."),
});
export type RunInfo = z.infer<typeof runSchema>;

const entrySchema = z
  .object({
    report: summarySchema,
    series_id: z.string().nullable(),
    day: z.string().describe("The date on which it was filed, in `timezone`."),
    unread_count: z.number().describe("How many of the row's reports are unread. They are its newest."),
    run: runSchema.nullable().describe("Set where earlier reports of its series are folded into it."),
  })
  .meta({ id: "FeedEntry", description: "A row of the feed." });
export type FeedEntry = z.infer<typeof entrySchema>;

export const feedPageSchema = z.object({
  entries: z.array(entrySchema),
  start_cursor: z.string().nullable().describe("Gives this page again, without what has been filed since."),
  next_cursor: z.string().nullable().describe("A page may be short, or empty, and still have a next one."),
});
export type FeedPage = z.infer<typeof feedPageSchema>;
