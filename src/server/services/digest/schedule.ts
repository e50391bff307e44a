import { nextDigestAt } from "@/core/digest/schedule";
import { DAY } from "@/core/time";
import type { Transaction } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";
import { queueOne } from "@/server/services/webhooks/queue";

export const WAITING_DIGEST = { event: "digest", status: "pending" };

/** A digest is made only as it is sent, so one that is still waiting will cover this one's time too. */
export async function queueDigest(tx: Transaction, webhook_id: string, now: Date): Promise<void> {
  const where = { webhook_id, ...WAITING_DIGEST };
  const { count } = await tx.webhookDelivery.updateMany({ where, data: { next_attempt_at: now } });
  if (count === 0) await queueOne(tx, webhook_id, "digest", now);
}

/**
 * Queues each digest that is due. Its next time is stored in the same transaction, which is why no restart, second
 * instance or clock that steps back can queue it again. However many times were missed, it is queued once.
 */
export async function queueDueDigests(ctx: Context): Promise<void> {
  const now = ctx.clock.now();
  // A time that was worked out while the clock ran far ahead would silence the digest until then.
  const where = { OR: [{ next_at: { lte: now } }, { scheduled_at: { gt: new Date(+now + DAY) } }] };

  for (const { user_id } of await ctx.db.digest.findMany({ where, select: { user_id: true } })) {
    await ctx.db.write(async (tx) => {
      const digest = await tx.digest.findFirst({ where: { user_id, ...where }, include: { webhook: true } });
      if (!digest) return;
      if (digest.next_at <= now && !digest.webhook.stopped_at) await queueDigest(tx, digest.webhook_id, now);
      await tx.digest.update({
        where: { user_id },
        data: { next_at: nextDigestAt(digest, now), scheduled_at: now },
      });
    });
  }
}
