import { z } from "zod";
import { changesForModel } from "@/core/changes/for-model";
import { jsonBytes } from "@/core/view/json-size";
import { rowSelectionSchema } from "@/core/view/row-selection";
import { text } from "@/server/api/schemas";
import { compactHead, compactQuestion } from "@/server/mcp/compact";
import { ANSWER_BYTES } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";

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
    const read = async (bytes: number): Promise<object> => {
      const { payload, next_offset, question, ...rest } = await api.reports.page({ id, offset, bytes, rows });
      return { ...compactHead(rest), question: question && compactQuestion(question), payload, next_offset };
    };
    if (offset > 0 || rows) return read(ANSWER_BYTES);

    const found = await api.changes.get({ id });
    const changesIn = (bytes: number): object => ({
      changes: { previous_id: found.previous_id, ...changesForModel(found, Math.min(bytes, CHANGES_BYTES)) },
    });
    const page = await read(ANSWER_BYTES - jsonBytes(changesIn(CHANGES_BYTES)));
    // A long question beside a long first row can overrun that, and the changes then give way.
    return { ...page, ...changesIn(ANSWER_BYTES - jsonBytes(page)) };
  },
});
