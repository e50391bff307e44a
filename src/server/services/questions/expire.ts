import type { Context } from "@/server/services/context";
import { closeQuestions } from "./close";

const CHUNK = 100;

/** Closes the questions whose time has passed. Resolves to true if there may be more. */
export async function expireQuestions(ctx: Context): Promise<boolean> {
  const due = { where: { state: "open", answer_by: { lte: ctx.clock.now() } }, select: { id: true } };
  if (!(await ctx.db.question.findFirst(due))) return false;
  return ctx.db.write(async (tx) => {
    const questions = await tx.question.findMany({ ...due, take: CHUNK });
    await closeQuestions(ctx, tx, questions, { outcome: "expired" });
    return questions.length === CHUNK;
  });
}
