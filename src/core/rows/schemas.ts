import { z } from "zod";
import { anyJson } from "@/core/json/schema";
import { columnSchema } from "@/core/view/blocks";

const cells = z.record(z.string(), anyJson);
const columns = z.array(columnSchema).describe("Each column in its newest form. `cells` uses their keys.");

const rowEntrySchema = z.object({
  report_id: z.string(),
  at: z.string().describe("Where the report lies in its series."),
  period_start: z.string().nullable(),
  period_end: z.string().nullable(),
  state: z.enum(["added", "changed", "same", "gone"]),
  cells: cells.describe("Empty where the row is gone."),
  before: cells.optional().describe("What the cells that changed held in the report before."),
});
export type RowEntry = z.infer<typeof rowEntrySchema>;

export const rowHistorySchema = z.object({
  columns,
  entries: z.array(rowEntrySchema).describe("Newest first."),
  next_cursor: z.string().nullable(),
});
export type RowHistory = z.infer<typeof rowHistorySchema>;

export const allRowsSchema = z.object({
  columns,
  rows: z.array(
    z.object({
      row: z.string(),
      cells: cells.describe("As of the last report that had the row."),
      first_seen: z.string(),
      last_seen: z.string(),
      present: z.boolean().describe("Whether it is in the latest report."),
    }),
  ),
  total: z.number().describe("How many rows match."),
  truncated: z
    .boolean()
    .describe("Whether the series has more rows than can be listed. The latest seen are kept."),
  by_day: z.boolean().describe("Whether its periods are dates, so that each time names a day in UTC."),
  next_cursor: z.string().nullable(),
});
export type AllRows = z.infer<typeof allRowsSchema>;
