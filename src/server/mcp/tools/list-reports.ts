import { z } from "zod";
import { STATUSES } from "@/core/report/vocabulary";
import { HOUR } from "@/core/time";
import { defineTool, takeWithinLimit } from "@/server/mcp/tool";

export const listReports = defineTool({
  name: "list_reports",
  title: "List reports",
  description:
    "List or search the reports that you may read, newest first, each with a preview of its content. " +
    "Use get_report for the whole of one. If next_cursor is not null, pass it as cursor for more.",
  effect: "reads",
  input: z.object({
    agent_name: z.string().optional().describe("Only this agent's."),
    report_type: z.string().optional().describe("Exact, or a prefix such as ops.*"),
    subject: z.string().optional().describe("Only those with this subject."),
    status: z.enum(STATUSES).optional().describe("Only those with this status."),
    search: z.string().optional().describe("Words, or their beginnings, in the title or payload."),
    hours: z
      .number()
      .positive()
      .max(1_000_000)
      .optional()
      .describe("Only those filed in the last so many hours."),
    since: z.string().optional().describe("Filed at or after this date or time, if hours is not given."),
    until: z.string().optional().describe("Filed before this date or time."),
    limit: z.int().default(20).describe("How many: 20 by default, 200 at most."),
    cursor: z.string().optional().describe("The next_cursor of the page before."),
  }),
  async call(api, { hours, ...filters }, { clock }) {
    const since = hours ? new Date(+clock.now() - hours * HOUR).toISOString() : filters.since;
    const page = await api.reports.list({ ...filters, since });
    const reports = takeWithinLimit(page.reports);
    const wasCut = reports.length < page.reports.length;
    return {
      count: reports.length,
      reports,
      next_cursor: wasCut ? reports.at(-1)?.cursor : page.next_cursor,
      ...(wasCut && { note: "Cut to fit. Pass next_cursor as cursor for the rest." }),
    };
  },
});
