import { badRequest, quote, Refusal } from "@/core/refusal";
import { findOption } from "@/core/replies/options";
import type { Question } from "@/core/replies/schemas";
import { tidyLines } from "@/core/replies/text";
import { audit } from "@/server/access/audit";
import { visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { assertMayReply } from "@/server/services/replies/may-reply";
import { findVisibleReport } from "@/server/services/reports/find";
import { closeQuestions, type Ending } from "./close";
import { questionOf, stateOf, WITH_OUTCOME } from "./describe";
import { findQuestion } from "./find";

interface Answer {
  option?: string;
  text?: string;
  decline?: boolean;
}

const commentIn = (text = ""): string | undefined => tidyLines(text) || undefined;

/** Writes run one at a time across all instances, so the first answer wins. */
export function answerQuestion(ctx: Context, reportId: string, answer: Answer): Promise<Question> {
  return ctx.db.write(async (tx) => {
    const { agent_name, report_type } = await findVisibleReport(ctx, reportId);
    await assertMayReply(ctx, [agent_name]);
    const stored = await findQuestion(ctx, reportId);
    const question = questionOf(stored, ctx.clock.now());
    if (question.state !== "open") throw new Refusal("CONFLICT", howItEnded(question));

    const ending = endingOf(question, answer);
    await closeQuestions(ctx, tx, [stored], ending);
    // The audit log is kept for ever, so it has the option's number and none of the report's words.
    await audit(ctx, tx, answer.decline ? "question.decline" : "question.answer", reportId, {
      agent_name,
      report_type,
      ...(ending.option !== undefined && { option_number: question.options.indexOf(ending.option) + 1 }),
    });
    const closed = await tx.question.findUniqueOrThrow({ where: { id: stored.id }, include: WITH_OUTCOME });
    return questionOf(closed, ctx.clock.now());
  });
}

/** Passes over those that have closed or been deleted since the person saw them. */
export function declineQuestions(
  ctx: Context,
  { ids, text }: { ids: string[]; text?: string },
): Promise<{ declined: number }> {
  return ctx.db.write(async (tx) => {
    const found = await tx.question.findMany({
      where: { reports: { some: { report_id: { in: ids } } }, agent: visibleAgents(ctx.actor) },
    });
    if (found.length === 0)
      throw new Refusal(
        "NOT_FOUND",
        "None of these reports asks a question. Send the ids of reports that do.",
      );
    await assertMayReply(
      ctx,
      found.map(({ agent_name }) => agent_name),
    );

    const open = found.filter((question) => stateOf(question, ctx.clock.now()) === "open");
    await closeQuestions(ctx, tx, open, { outcome: "declined", text: commentIn(text) });
    for (const { report_id, agent_name } of open)
      await audit(ctx, tx, "question.decline", report_id, { agent_name });
    return { declined: open.length };
  });
}

function endingOf({ options }: Question, { option: sent = "", text: written, decline }: Answer): Ending {
  const text = commentIn(written);
  const hasChosen = sent.trim() !== "";
  if (decline) {
    if (hasChosen) throw badRequest("option and decline cannot be sent together. Choose, or decline.");
    return { outcome: "declined", text };
  }
  if (options.length === 0) {
    if (hasChosen)
      throw badRequest(
        `option ${quote(sent)} was not offered. This question takes a written answer, as text.`,
      );
    if (!text)
      throw badRequest(
        "text is required, since this question offers no options. Write an answer, or decline.",
      );
    return { outcome: "answered", text };
  }

  const option = findOption(options, sent);
  if (option !== undefined) return { outcome: "answered", option, text };
  const fault = hasChosen ? `option ${quote(sent)} was not offered` : "option is required";
  throw badRequest(`${fault}. Choose one of ${options.map(quote).join(", ")}, or decline.`);
}

function howItEnded({ state, by, option, comment, answer_by }: Question): string {
  if (state === "answered") return `${by} has already answered: ${quote(option ?? comment)}.`;
  if (state === "declined") return `${by} has already declined to answer.`;
  if (state === "expired") return `This question expired at ${answer_by}. Leave a note instead.`;
  if (state === "withdrawn") return "The agent has withdrawn this question. Leave a note instead.";
  return "This question closed when a report that asked it was deleted. Leave a note instead.";
}
