import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { text } from "@/server/api/schemas";
import { readingTool } from "@/server/mcp/tool";
import { getReportPage } from "@/server/services/views/report-page";

export const getReport = readingTool({
  name: "get_report",
  title: "Read a report",
  description: "Read one report. A long one comes in parts, each of which gives the offset of the next.",
  input: z.object({
    report_id: text().describe("From a receipt, or from list_reports."),
    offset: z.int().min(0).optional().describe("The next_offset of the part before."),
  }),
  call: (_api, { report_id, offset = 0 }, ctx) =>
    getReportPage(ctx, report_id, offset, LIMITS.toolResultLength),
});
