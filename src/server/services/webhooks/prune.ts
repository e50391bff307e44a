import { HOUR } from "@/core/time";
import { RETRY_FOR, RETRY_MAIL_FOR } from "@/core/webhooks/retry";
import type { Transaction } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";
import { MAILBOX } from "@/server/services/mail/mailbox";

export const LOG_LENGTH = 100;

/** A finished delivery keeps nothing of its content. */
export const FINISHED = { next_attempt_at: null, body: "", report_id: null, item_id: null };

export async function trimLog(tx: Transaction, webhook_id: string): Promise<void> {
  const finished = { webhook_id, next_attempt_at: null };
  const firstTooOld = await tx.webhookDelivery.findFirst({
    where: finished,
    select: { seq: true },
    orderBy: { seq: "desc" },
    skip: LOG_LENGTH,
  });
  if (firstTooOld)
    await tx.webhookDelivery.deleteMany({ where: { ...finished, seq: { lte: firstTooOld.seq } } });
}

/** Gives up on deliveries that queued behind a dead receiver for too long. Resolves to true if there may be more. */
export async function expireDeliveries(ctx: Context): Promise<boolean> {
  // The extra hour leaves room for a last attempt.
  const olderThan = (age: number): { lt: Date } => ({ lt: new Date(+ctx.clock.now() - age - HOUR) });
  const stale = await ctx.db.webhookDelivery.findMany({
    where: {
      status: "pending",
      OR: [
        { created_at: olderThan(RETRY_FOR), webhook: { failures: { gt: 0 }, NOT: MAILBOX } },
        { created_at: olderThan(RETRY_MAIL_FOR), webhook: MAILBOX },
      ],
    },
    select: { seq: true, webhook_id: true },
    take: 500,
  });
  if (stale.length === 0) return false;
  await ctx.db.write(async (tx) => {
    await tx.webhookDelivery.updateMany({
      where: { seq: { in: stale.map(({ seq }) => seq) }, status: "pending" },
      data: { ...FINISHED, status: "failed" },
    });
    for (const id of new Set(stale.map(({ webhook_id }) => webhook_id))) await trimLog(tx, id);
  });
  return true;
}
