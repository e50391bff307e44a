import { z } from "zod";
import { defineTool, takeWithinLimit } from "@/server/mcp/tool";

export const listAttention = defineTool({
  name: "list_attention",
  title: "List what needs attention",
  description:
    "List what needs a person now, newest first: reports that are late or flagged, numbers that crossed a threshold " +
    "or are unusual, and tables that came back empty. Each item says in a sentence what is wrong.",
  effect: "reads",
  input: z.object({
    agent_name: z.string().optional().describe("Only this agent's."),
    cursor: z.string().optional().describe("The next_cursor of the page before."),
  }),
  async call(api, filters) {
    const page = await api.attention.list({ ...filters, limit: 100 });
    const items = takeWithinLimit(page.items);
    const next_cursor = items.length < page.items.length ? items.at(-1)?.cursor : page.next_cursor;
    return {
      count: items.length,
      items,
      next_cursor,
      ...(next_cursor && { note: "Pass next_cursor as cursor for the rest." }),
    };
  },
});
