import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { questionSchema } from "@/core/replies/schemas";
import { answerQuestion, declineQuestions } from "@/server/services/questions/answer";
import { withdrawQuestion } from "@/server/services/questions/withdraw";
import { rest } from "./meta";
import { byId, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

const comment = text(LIMITS.replyLength).optional();

/** A question is named by the id of a report that asks it. */
export const questionsRouter = router({
  answer: signedIn
    .meta(
      rest("POST", "/reports/{id}/answer", "Answer a report's question, or decline to", {
        refuses: ["CONFLICT"],
      }),
    )
    .input(
      byId
        .extend({
          option: text().optional().describe("One of those that were offered."),
          text: comment.describe("A comment or, where no options were offered, the answer."),
          decline: z.boolean().optional().describe("Tell the agent that no answer will come."),
        })
        .strict(),
    )
    .output(questionSchema)
    .mutation(({ ctx, input: { id, ...answer } }) => answerQuestion(ctx, id, answer)),

  declineMany: signedIn
    .meta(rest("POST", "/questions/decline", "Decline several questions at once", { refuses: ["NOT_FOUND"] }))
    .input(
      z.strictObject({ ids: z.array(text()).min(1).max(200).describe("Of their reports."), text: comment }),
    )
    .output(z.object({ declined: z.number().describe("How many were still open.") }))
    .mutation(({ ctx, input }) => declineQuestions(ctx, input)),

  withdraw: signedIn
    .meta(
      rest("DELETE", "/reports/{id}/question", "Withdraw the agent's own question", {
        refuses: ["CONFLICT"],
      }),
    )
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => withdrawQuestion(ctx, input.id)),
});
