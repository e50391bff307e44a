import type { Context } from "@/server/services/context";
import { batchesOf } from "./batches";
import { type Claim, claimable, claimWebhook, dueBy, SEND_WINDOW } from "./claim";
import { recordAttempts } from "./record";
import { type Attempt, sendBatch } from "./send";

/** Those that have waited longest come first. */
export function dueWebhooks(ctx: Context): Promise<{ id: string; format: string }[]> {
  const now = ctx.clock.now();
  return ctx.db.webhook.findMany({
    where: { ...claimable(ctx, now), deliveries: { some: dueBy(now) } },
    select: { id: true, format: true },
    orderBy: { busy_until: "asc" },
  });
}

/**
 * Sends what is due for one webhook or mailbox, one request at a time, until nothing is left or its receiver fails.
 * No request starts after `stopping`, and `cutOff` ends the one that is under way.
 */
export async function deliverDue(
  ctx: Context,
  id: string,
  stopping: AbortSignal,
  cutOff = stopping,
): Promise<void> {
  while (!stopping.aborted) {
    const claim = await claimWebhook(ctx, id);
    if (!claim) return;
    const attempts = await send(ctx, claim, stopping, cutOff);
    await ctx.db.write((tx) => recordAttempts(ctx, tx, claim.webhook, attempts));
  }
}

async function send(
  ctx: Context,
  { webhook, deliveries }: Claim,
  stopping: AbortSignal,
  cutOff: AbortSignal,
): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  const started = performance.now();

  for (const batch of batchesOf(webhook.format, deliveries)) {
    if (stopping.aborted || performance.now() - started > SEND_WINDOW) break;
    const attempt = await sendBatch(ctx, webhook, batch, cutOff);
    // Being cut off by our own stop is not the receiver's failure.
    if (attempt.status !== null || !cutOff.aborted) attempts.push(attempt);
    if (!attempt.delivered && !attempt.isSkipped) break;
  }
  return attempts;
}
