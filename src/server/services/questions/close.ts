import { UNATTENDED, type QuestionOutcome, type Reply } from "@/core/replies/schemas";
import type { Actor } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import type { Question } from "@/server/platform/generated/sqlite/client";
import { recordChanges } from "@/server/services/attention/record";
import type { CommitContext } from "@/server/services/commit-context";
import { notifyAboutAgents } from "@/server/services/notify-agents";
import { addReplies } from "@/server/services/replies/add";
import { wakeWaiters } from "@/server/services/replies/waiters";
import { questionOf, WITH_OUTCOME } from "./describe";
import { raiseWarningsOf } from "./raise-warnings";

/** An agent is not told of its own withdrawal. */
const REPLY_KINDS: Record<QuestionOutcome, Reply["kind"] | null> = {
  answered: "answer",
  declined: "declined",
  expired: "expired",
  deleted: "deleted",
  withdrawn: null,
};

export interface Ending {
  outcome: QuestionOutcome;
  option?: string;
  text?: string;
}

/** The one way that questions close. They must have been read as open in this transaction. */
export async function closeQuestions(
  ctx: CommitContext & { actor?: Actor },
  tx: Transaction,
  questions: Pick<Question, "id">[],
  { outcome, option, text }: Ending,
): Promise<void> {
  if (questions.length === 0) return;
  const now = ctx.clock.now();
  const ids = questions.map(({ id }) => id);
  const where = { id: { in: ids } };
  await tx.question.updateMany({ where, data: { state: outcome, closed_at: now } });

  const items = await tx.attentionItem.findMany({ where, orderBy: { seq: "asc" } });
  const kind = REPLY_KINDS[outcome];
  if (kind) {
    const replies = items.map(({ id, report_id, agent_name, report_type, subject }) => ({
      source: { agent_name, report_type, subject },
      reply: { kind, report_id: report_id ?? "", question_id: id, option, text },
    }));
    await addReplies(ctx, tx, replies);
  } else notifyAboutAgents(ctx, tx, "replies_changed", items);

  const closed = await tx.question.findMany({ where, include: WITH_OUTCOME });
  const described = new Map(closed.map((row) => [row.id, questionOf(row, now)]));
  const closings = items.map((item) => ({
    series: { ...item, id: item.series_id },
    changes: [{ id: item.id, closed: outcome, question: described.get(item.id) }],
  }));
  await recordChanges(ctx, tx, closings, now);
  if (UNATTENDED.includes(outcome)) await raiseWarningsOf(ctx, tx, ids);
  wakeWaiters(
    ctx,
    tx,
    ids.map((question_id) => ({ question_id })),
  );
}
