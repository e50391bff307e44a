import type { Item } from "@/core/attention/item";
import type { Question } from "@/core/replies/schemas";
import type { Prisma, Question as QuestionRow } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";

export const WITH_OUTCOME = { reply: { include: { author: true } } } as const;
export type StoredQuestion = Prisma.QuestionGetPayload<{ include: typeof WITH_OUTCOME }>;

/** A question is expired from the moment of its deadline, although the job closes it up to a second later. */
export function stateOf({ state, answer_by }: QuestionRow, now: Date): Question["state"] {
  return state === "open" && answer_by && answer_by <= now ? "expired" : (state as Question["state"]);
}

export function questionOf(row: StoredQuestion, now: Date): Question {
  const { reply } = row;
  return {
    report_id: row.report_id,
    text: row.text ?? "",
    options: JSON.parse(row.options ?? "[]") as string[],
    answer_by: row.answer_by?.toISOString() ?? null,
    state: stateOf(row, now),
    option: reply?.option ?? null,
    comment: reply?.text ?? null,
    by: reply?.author?.email ?? null,
    by_name: reply?.author?.name ?? null,
    closed_at: row.closed_at?.toISOString() ?? null,
    first_given_at: reply?.first_given_at?.toISOString() ?? null,
  };
}

/** These items, each of kind `question` with its question. */
export async function withQuestions<Each extends Item>(
  { db, clock }: Platform,
  items: Each[],
): Promise<Each[]> {
  const ids = items.flatMap(({ kind, id }) => (kind === "question" ? id : []));
  if (ids.length === 0) return items;
  const rows = await db.question.findMany({ where: { id: { in: ids } }, include: WITH_OUTCOME });
  const questions = new Map(rows.map((row) => [row.id, questionOf(row, clock.now())]));
  return items.map((item) => ({ ...item, question: questions.get(item.id) }));
}
