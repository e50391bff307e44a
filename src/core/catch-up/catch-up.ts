import { z } from "zod";
import { itemSchema } from "@/core/attention/item";
import { STATUSES } from "@/core/report/vocabulary";

const entrySchema = z
  .object({
    id: z.string().describe("The series."),
    agent_name: z.string(),
    report_type: z.string(),
    subject: z.string().nullable(),
    report_count: z.number().describe("How many reports it filed in the span."),
    flagged_count: z.number().describe("How many of those were warnings or errors."),
    report_id: z.string().describe("Its latest report, which the next three describe."),
    title: z.string(),
    status: z.enum(STATUSES),
    created_at: z.string(),
    previous_id: z
      .string()
      .nullable()
      .describe("The last report before the span or, in a series that began within it, the first."),
    summary: z.string().describe("One line: what changed since that report, or what a first report holds."),
    url: z.string(),
    routine: z.boolean().describe("Its latest report is OK, and nothing moved further than it usually does."),
    muted: z.boolean().describe("The calling person has muted it."),
  })
  .meta({ id: "CatchUpEntry" });
export type CatchUpEntry = z.infer<typeof entrySchema>;

const closedItemSchema = itemSchema.extend({
  times: z
    .number()
    .describe("How many items with its series and cause closed in the span. A few are listed."),
});

export const catchUpSchema = z
  .object({
    since: z.string().describe("When the span began."),
    as_of: z.string().describe("Where the span ends. Pass it as `after` to get only what came later."),
    open: z
      .array(itemSchema)
      .describe("What needs a person now: questions, then errors, then the rest. On the first page only."),
    open_count: z.number().describe("With those that `open` has no room for. It counts up to 1,000."),
    closed: z
      .array(closedItemSchema)
      .describe("Items that closed in the span, errors first. On the first page only."),
    closed_count: z.number().describe("With those that `closed` has no room for."),
    series: z.array(entrySchema).describe("Those that reported in the span, the most notable first."),
    series_count: z.number().describe("How many those are, on all pages."),
    next_cursor: z.string().nullable(),
  })
  .meta({ id: "CatchUp" });
export type CatchUp = z.infer<typeof catchUpSchema>;
