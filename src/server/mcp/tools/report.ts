import { reportArgumentsSchema, type ReportArguments } from "@/core/report/schemas";
import { unparsed } from "@/server/api/schemas";
import { defineTool } from "@/server/mcp/tool";

const description = `File a report for the people you work for. Call it when you finish a task or a scheduled run, or find something that they should know: they read reports, not your transcript.

Send the content itself as payload. Any JSON is laid out for them; these shapes work best, alone or together in one object:
- numbers: {"uptime": "99.9%", "errors": 3, "cost_usd": 412.8}
- a table: {"leads": [{"company": "Acme", "score": 91}]}
- events: {"events": [{"ts": "2026-12-22T09:14:00Z", "label": "Price raised"}]}
- prose: {"markdown": "## Summary\\n…"}
- a chart: {"signups": {"2026-12-01": 12, "2026-12-02": 19}}

Use the same report_type and keys on every run: trends, changes and alerts follow from that. Read the warnings in the receipt.`;

export const report = defineTool<ReportArguments>({
  name: "report",
  title: "File a report",
  description,
  effect: "adds",
  agentsOnly: true,
  alwaysLoad: true,
  // `with_replies` works here too, but is for hooks and not for models.
  input: unparsed(reportArgumentsSchema.omit({ with_replies: true })),
  call: (api, sent) => api.reports.create(sent),
});
