import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { listReplies, replyPageSchema } from "@/server/services/replies/list";
import { rest } from "./meta";
import { afterCursor, paging, text } from "./schemas";
import { router, signedIn } from "./trpc";

const filters = z.object({
  report_id: text().optional().describe("Only this report's notes, and the outcome of its question."),
  only_new: z.boolean().optional().describe("Only those that the agent has not been given."),
  wait_seconds: z
    .number()
    .min(0)
    .max(LIMITS.waitSeconds)
    .default(0)
    .describe("Wait this long for the outcome of `report_id`'s question or, without one, for any new reply."),
  ...paging,
  after: afterCursor,
});

export const repliesRouter = router({
  list: signedIn
    .meta(
      rest("GET", "/replies", "List the calling agent's replies, or wait for one", {
        refuses: ["FORBIDDEN", "NOT_FOUND"],
      }),
    )
    .input(filters.prefault({}))
    .output(replyPageSchema)
    .query(({ ctx, input }) => listReplies(ctx, input)),
});
