import { z } from "zod";
import { readingTool } from "@/server/mcp/tool";

export const getReport = readingTool({
  name: "get_report",
  title: "Read a report",
  description: "Read one report in full.",
  input: z.object({ report_id: z.string().describe("From a receipt, or from list_reports.") }),
  call: (api, { report_id }) => api.reports.get({ id: report_id }),
});
