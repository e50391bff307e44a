import { DAY } from "@/core/time";
import type { Actor } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import type { CommitContext } from "@/server/services/commit-context";
import { closeQuestions } from "./close";

/** Long enough for an agent that runs once a quarter to learn how its question ended. */
const REDACTED_KEPT_FOR = 100 * DAY;

/**
 * For reports that have just been deleted. An open question closes, and its agent is told. Once no report asks a
 * question it goes, unless its agent has yet to be given the outcome: then only its words go.
 */
export async function removeQuestionsOf(
  ctx: CommitContext & { actor?: Actor },
  tx: Transaction,
  reportIds: string[],
): Promise<void> {
  const links = await tx.questionReport.findMany({ where: { report_id: { in: reportIds } } });
  if (links.length === 0) return;
  const id = { in: links.map(({ question_id }) => question_id) };
  const open = await tx.question.findMany({ where: { id, state: "open" } });
  await closeQuestions(ctx, tx, open, { outcome: "deleted" });

  const unasked = { id, reports: { every: { report_seq: null } } };
  await tx.question.deleteMany({
    where: { ...unasked, OR: [{ state: "withdrawn" }, { reply: { first_given_at: { not: null } } }] },
  });
  await tx.question.updateMany({
    where: unasked,
    data: { text: null, options: null, fingerprint: null, redacted_at: ctx.clock.now() },
  });
}

export async function pruneRedactedQuestions({ db, clock }: CommitContext): Promise<void> {
  const where = { redacted_at: { lt: new Date(+clock.now() - REDACTED_KEPT_FOR) } };
  if (await db.question.findFirst({ where })) await db.write((tx) => tx.question.deleteMany({ where }));
}
