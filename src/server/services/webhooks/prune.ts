import { HOUR } from "@/core/time";
import { RETRY_FOR } from "@/core/webhooks/retry";
import type { Transaction } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";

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

/** Gives up on deliveries that queued behind a dead receiver for a day. Resolves to true if there may be more. */
export async function expireDeliveries(ctx: Context): Promise<boolean> {
  // The extra hour leaves room for a last attempt.
  const stale = await ctx.db.webhookDelivery.findMany({
    where: {
      status: "pending",
      created_at: { lt: new Date(+ctx.clock.now() - RETRY_FOR - HOUR) },
      webhook: { failures: { gt: 0 } },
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
