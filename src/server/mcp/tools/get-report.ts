import { z } from "zod";
import { digestOf } from "@/core/changes/digest";
import { jsonBytes } from "@/core/view/json-size";
import type { Caller } from "@/server/api/root";
import { text } from "@/server/api/schemas";
import { compactHead } from "@/server/mcp/compact";
import { ANSWER_BYTES } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";
import { rowSelectionSchema } from "@/server/services/views/selection-page";

const CHANGES_BYTES = 10_000;

export const getReport = defineTool({
  name: "get_report",
  title: "Read a report",
  description:
    "Read a report, with what changed since the one before. A long one comes in parts. Filter or sort to get only rows of a table.",
  effect: "reads",
  input: z.object({
    report_id: text().describe("From a receipt or a list."),
    offset: z.int().min(0).default(0).describe("A next_offset."),
    ...rowSelectionSchema.shape,
  }),
  async call(api, { report_id: id, offset, ...selection }) {
    // Some models fill in every choice that they are offered, so `order: "asc"` alone asks for nothing.
    const rows = Object.entries(selection).some(([name, value]) => name !== "order" || value === "desc")
      ? selection
      : undefined;
    const extra = offset === 0 && !rows ? { changes: await changesOf(api, id) } : {};
    const bytes = ANSWER_BYTES - jsonBytes(extra);
    const { payload, next_offset, ...rest } = await api.reports.page({ id, offset, bytes, rows });
    return { ...compactHead(rest), payload, next_offset, ...extra };
  },
});

async function changesOf(api: Caller, id: string): Promise<object> {
  const found = await api.changes.get({ id });
  return { previous_id: found.previous_id, ...digestOf(found, CHANGES_BYTES) };
}
