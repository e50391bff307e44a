import { z } from "zod";
import { summarySchema } from "@/core/report/schemas";
import { STATUSES } from "@/core/report/vocabulary";
import { nextCursor, paging, searchZone, text } from "./schemas";

/** What every list of reports can be narrowed by. */
export const reportFilters = z.object({
  agent_name: z
    .union([text(8192), z.array(text()).max(100)])
    .optional()
    .describe("One agent, or several with commas between."),
  report_type: text().optional().describe("Exact, or a prefix such as `ops.*`."),
  subject: text().optional(),
  status: z.enum(STATUSES).optional(),
  pinned: z.boolean().optional().describe("Only those that are, or only those that are not."),
  unread: z.boolean().optional().describe("If true, only those that the calling person has not read."),
  search: z
    .string()
    .max(1000)
    .optional()
    .describe("Words, or their beginnings, in the title or payload. Put a phrase in quotes."),
  timezone: searchZone,
  since: text().optional().describe("Filed at or after this date or time."),
  until: text().optional().describe("Filed before this date or time."),
  ...paging,
});

export const summaryPage = z.object({ reports: z.array(summarySchema), next_cursor: nextCursor });
