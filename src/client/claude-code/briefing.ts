import { request, type Server } from "@/client/command/server";
import { warn } from "@/client/command/errors";

/**
 * Claude Code shows a model only a preview of a hook's text beyond 10,000 characters. This leaves room for the prompt,
 * and for one more reply of any length.
 */
const ENOUGH_LENGTH = 4000;

/** The answers and notes that the agent has not been given, as text for the model. Empty if there is none. */
export async function waitingReplies(server: Server): Promise<string> {
  const lines: string[] = [];
  let hasMore = true;
  // One at a time, because whatever is fetched counts as given, and the model is told not to act on that again.
  while (hasMore && lines.join("").length < ENOUGH_LENGTH) {
    const page = await request<{ replies: object[]; next_cursor: string | null }>(
      server,
      "/replies?only_new=true&limit=1",
    ).catch(warn);
    if (!page) break;
    lines.push(
      ...page.replies.map((reply) => JSON.stringify(reply, (_, value: unknown) => value ?? undefined)),
    );
    hasMore = page.next_cursor !== null;
  }
  if (lines.length === 0) return "";

  return [
    "Your team has replied to your earlier reports. Take these into account in this run:",
    ...lines,
    ...(hasMore ? ["There are more. Read them with `get_replies` before you start."] : []),
  ].join("\n");
}
