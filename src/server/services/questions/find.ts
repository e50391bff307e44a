import { quote, Refusal } from "@/core/refusal";
import type { Question } from "@/core/replies/schemas";
import { sql } from "@/server/platform/db/sql";
import type { Platform } from "@/server/platform/platform";
import { questionOf, WITH_OUTCOME, type StoredQuestion } from "./describe";

// The callers of these have already found the report through the policy.

async function loadQuestion({ db }: Platform, reportId: string): Promise<StoredQuestion | null> {
  // Most reports ask nothing, and raw SQL tells that at a fraction of Prisma's cost.
  const [asks] = await db.sql.all<{ id: string }>(
    sql`SELECT question_id AS id FROM question_reports WHERE report_id = ${reportId}`,
  );
  return asks ? db.question.findUnique({ where: asks, include: WITH_OUTCOME }) : null;
}

export async function findQuestion(ctx: Platform, reportId: string): Promise<StoredQuestion> {
  const question = await loadQuestion(ctx, reportId);
  if (question) return question;
  throw new Refusal("NOT_FOUND", `The report ${quote(reportId)} asks no question.`);
}

export async function questionOfReport(ctx: Platform, reportId: string): Promise<Question | null> {
  const question = await loadQuestion(ctx, reportId);
  return question && questionOf(question, ctx.clock.now());
}
