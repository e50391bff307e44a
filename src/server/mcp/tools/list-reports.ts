import { z } from "zod";
import { STATUSES } from "@/core/report/vocabulary";
import { HOUR } from "@/core/time";
import { compactSummary } from "@/server/mcp/compact";
import { fitPage } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";

export const listReports = defineTool({
  name: "list_reports",
  title: "List reports",
  description: "List or search reports, newest first, each with a preview. get_report gives a whole one.",
  effect: "reads",
  input: z.object({
    agent_name: z.string().optional().describe("Only this agent's."),
    report_type: z.string().optional().describe("Exact, or a prefix: ops.*"),
    subject: z.string().optional().describe("Exact."),
    status: z.enum(STATUSES).optional().describe("Only these."),
    search: z.string().optional().describe("Words in the title or payload."),
    hours: z.number().positive().max(1_000_000).optional().describe("Only the last so many."),
    since: z.string().optional().describe("A date or time, if no hours."),
    until: z.string().optional().describe("Exclusive."),
    limit: z.int().default(20).describe("Default 20, up to 200."),
    cursor: z.string().optional().describe("A next_cursor."),
  }),
  async call(api, { hours, ...filters }, { clock }) {
    const since = hours ? new Date(+clock.now() - hours * HOUR).toISOString() : filters.since;
    const page = await api.reports.list({ ...filters, since });
    return fitPage(page.reports, (taken, isCut) => ({
      count: taken.length,
      reports: taken.map(compactSummary),
      next_cursor: isCut ? taken.at(-1)?.cursor : page.next_cursor,
      ...(isCut && { note: "Cut to fit. Pass next_cursor as cursor for the rest." }),
    }));
  },
});
