import { Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { assertMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleReport } from "@/server/services/reports/find";
import { closeQuestions } from "./close";
import { stateOf } from "./describe";
import { findQuestion } from "./find";

export async function withdrawQuestion(ctx: Context, reportId: string): Promise<Done> {
  assertMayRead(ctx.actor);
  await ctx.db.write(async (tx) => {
    const { agent_name, report_type } = await findVisibleReport(ctx, reportId);
    if (ctx.actor.kind !== "agent" || ctx.actor.name !== agent_name)
      throw new Refusal(
        "FORBIDDEN",
        `Only "${agent_name}" may withdraw its question. A person can decline it.`,
      );

    const question = await findQuestion(ctx, reportId);
    const state = stateOf(question, ctx.clock.now());
    if (state === "withdrawn") return;
    if (state !== "open")
      throw new Refusal(
        "CONFLICT",
        `This question has already closed (${state}). Get its replies to learn how.`,
      );
    await closeQuestions(ctx, tx, [question], { outcome: "withdrawn" });
    await audit(ctx, tx, "question.withdraw", reportId, { agent_name, report_type });
  });
  return DONE;
}
