import { z } from "zod";
import { fitPage, withoutNulls } from "@/server/mcp/fit";
import { defineTool } from "@/server/mcp/tool";
import type { ItemPage } from "@/server/services/attention/list";

export const listAttention = defineTool({
  name: "list_attention",
  title: "List what needs attention",
  description:
    "What needs a person now: questions, late or flagged reports, crossed limits, unusual numbers.",
  effect: "reads",
  input: z.object({
    agent_name: z.string().optional().describe("Only this agent's."),
    cursor: z.string().optional().describe("A next_cursor."),
  }),
  async call(api, filters) {
    const page = await api.attention.list({ ...filters, limit: 100 });
    return fitPage(page.items, (taken, isCut) => {
      const next_cursor = isCut ? taken.at(-1)?.cursor : page.next_cursor;
      return {
        count: taken.length,
        items: taken.map(compact),
        next_cursor,
        ...(next_cursor && { note: "Pass next_cursor as cursor for the rest." }),
      };
    });
  },
});

function compact({
  cursor,
  can_manage,
  can_reply,
  question,
  series_id,
  rule_id,
  other_reports,
  ...item
}: ItemPage["items"][number]): object {
  // Its message already has the question's text.
  const asked = question && withoutNulls({ options: question.options, answer_by: question.answer_by });
  return { ...withoutNulls(item), ...asked, ...(other_reports.length > 0 && { other_reports }) };
}
