import { request, type Server } from "@/client/command/server";
import { warn } from "@/client/command/errors";

/** Claude Code shows a model only a preview of a hook's text beyond 10,000 characters, and the prompt needs room too. */
const REPLIES_LENGTH = 7500;

/** The answers and notes that the agent has not been given, as text for the model. Empty if there is none. */
export async function waitingReplies(server: Server): Promise<string> {
  const page = await request<{ replies: object[]; next_cursor: string | null }>(
    server,
    "/replies?only_new=true",
  ).catch(warn);
  if (!page || page.replies.length === 0) return "";

  let length = 0;
  const lines = page.replies
    .map((reply) => JSON.stringify(reply, (_, value: unknown) => value ?? undefined))
    .filter((line) => (length += line.length + 1) <= REPLIES_LENGTH);
  const hasMore = lines.length < page.replies.length || page.next_cursor !== null;
  return [
    "Your team has replied to your earlier reports. Take these into account in this run:",
    ...lines,
    ...(hasMore ? ["There are more. Read them with `get_replies` before you start."] : []),
  ].join("\n");
}
