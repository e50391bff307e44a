import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { text } from "@/server/api/schemas";
import { defineTool } from "@/server/mcp/tool";

const PAGE = 20;

export const getReplies = defineTool({
  name: "get_replies",
  title: "Get replies",
  description:
    "People's answers and notes to you, newest first. Call before starting work. Only kind `answer` is a decision. " +
    "If first_given_at is set, you had it before: don't act twice.",
  effect: "reads",
  agentsOnly: true,
  input: z.object({
    report_id: text().optional().describe("Only about this report."),
    wait_seconds: z.number().min(0).optional().describe("Up to 50, for report_id's answer or any new reply."),
    only_new: z.boolean().optional().describe("Only those not yet given."),
    after: text().optional().describe("Oldest first, from 0 or a next_cursor."),
  }),
  async call(api, { wait_seconds = 0, ...filters }) {
    // A model that asks for longer is better served by the longest wait than by an error.
    const wait = Math.min(wait_seconds, LIMITS.waitSeconds);
    const page = await api.replies.list({ ...filters, wait_seconds: wait, limit: PAGE });
    if (page.question_state === "open")
      return { ...page, note: "No answer yet, which is not approval. Wait again, or look on your next run." };
    if (filters.after !== undefined || page.next_cursor === null) return page;
    // That cursor leads to older replies, and passed as `after` it would lead the other way.
    const rest = filters.only_new
      ? "Call again for the rest."
      : "There are older ones: use only_new, or after=0 for all.";
    return { ...page, next_cursor: null, note: rest };
  },
});
