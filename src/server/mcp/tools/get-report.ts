import { z } from "zod";
import { digestOf } from "@/core/changes/digest";
import { LIMITS } from "@/core/limits";
import { text } from "@/server/api/schemas";
import { defineTool } from "@/server/mcp/tool";

const CHANGES_LENGTH = 12_000;

export const getReport = defineTool({
  name: "get_report",
  title: "Read a report",
  description:
    "Read one report, with what changed since the one before. A long one comes in parts, each of which gives the offset of the next.",
  effect: "reads",
  input: z.object({
    report_id: text().describe("From a receipt, or from list_reports."),
    offset: z.int().min(0).optional().describe("The next_offset of the part before."),
  }),
  async call(api, { report_id: id, offset = 0 }) {
    if (offset > 0) return api.reports.page({ id, offset, length: LIMITS.toolResultLength });
    const found = await api.changes.get({ id });
    const extra = { changes: { previous_id: found.previous_id, ...digestOf(found, CHANGES_LENGTH) } };
    const length = LIMITS.toolResultLength - JSON.stringify(extra).length;
    return { ...(await api.reports.page({ id, offset, length })), ...extra };
  },
});
