import { SECOND } from "@/core/time";
import { isChat } from "@/core/webhooks/format";
import { pauseAfter, RETRY_FOR, retryDelay } from "@/core/webhooks/retry";
import type { Transaction } from "@/server/platform/db/database";
import type { WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { requestBody } from "./body";
import { type Claim, claimWebhook, SEND_WINDOW } from "./claim";
import { notifyWebhookChanged } from "./notify";
import { type Outcome, post } from "./post";
import { FINISHED, trimLog } from "./prune";

/** The least time between two chat messages, so that a long burst is a few of them. */
const CHAT_PAUSE = 5 * SECOND;
/** So many failures in a row were the receiver's outage, and not one delivery's fault. */
const OUTAGE = 3;

interface Attempt extends Outcome {
  deliveries: WebhookDelivery[];
}

export async function dueWebhooks(ctx: Context): Promise<string[]> {
  const now = ctx.clock.now();
  const webhooks = await ctx.db.webhook.findMany({
    where: { busy_until: { lte: now }, deliveries: { some: { next_attempt_at: { lte: now } } } },
    select: { id: true },
  });
  return webhooks.map(({ id }) => id);
}

/** Sends what is due for one webhook, one request at a time, until nothing is left or its receiver fails. */
export async function deliverDue(ctx: Context, id: string, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const claim = await claimWebhook(ctx, id);
    if (!claim) return;
    const attempts = await send(ctx, claim, stopping);
    await ctx.db.write((tx) => record(ctx, tx, claim, attempts));
  }
}

async function send(ctx: Context, { webhook, deliveries }: Claim, stopping: AbortSignal): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  const started = performance.now();

  for (const together of isChat(webhook.format) ? [deliveries] : deliveries.map((delivery) => [delivery])) {
    const [first] = together;
    if (!first || stopping.aborted || performance.now() - started > SEND_WINDOW) break;
    const body = await requestBody(
      ctx,
      webhook,
      together.map((delivery) => delivery.body),
    );
    const outcome = await post(webhook, { id: first.id, body }, ctx.settings.webhookAllowPrivate, stopping);
    // Being cut off by our own stop is not the receiver's failure.
    if (outcome.status !== null || !stopping.aborted) attempts.push({ ...outcome, deliveries: together });
    if (!outcome.delivered) break;
  }
  return attempts;
}

async function record(ctx: Context, tx: Transaction, { webhook }: Claim, attempts: Attempt[]): Promise<void> {
  const now = ctx.clock.now();
  const update = (
    deliveries: WebhookDelivery[],
    result: string,
    data: Partial<WebhookDelivery>,
  ): Promise<unknown> =>
    tx.webhookDelivery.updateMany({
      where: { seq: { in: deliveries.map(({ seq }) => seq) } },
      data: { ...data, attempts: { increment: 1 }, last_attempt_at: now, last_result: result },
    });

  const successes = attempts.filter(({ delivered }) => delivered);
  for (const result of new Set(successes.map((attempt) => attempt.result))) {
    const deliveries = successes.flatMap((attempt) => (attempt.result === result ? attempt.deliveries : []));
    await update(deliveries, result, { ...FINISHED, status: "delivered" });
  }
  if (successes.length > 0 && webhook.failures >= OUTAGE) {
    await tx.webhookDelivery.updateMany({
      where: { webhook_id: webhook.id, next_attempt_at: { gt: now } },
      data: { next_attempt_at: now },
    });
  }

  let failures = successes.length > 0 ? 0 : webhook.failures;
  let pause = isChat(webhook.format) ? CHAT_PAUSE : 0;
  const failure = attempts.find(({ delivered }) => !delivered);
  if (failure) {
    const { deliveries, result, retryAfter } = failure;
    const isTooOld = (delivery: WebhookDelivery): boolean => +now - +delivery.created_at >= RETRY_FOR;
    const delay = retryDelay((deliveries[0]?.attempts ?? 0) + 1, retryAfter, +now);
    await update(deliveries.filter(isTooOld), result, { ...FINISHED, status: "failed" });
    await update(
      deliveries.filter((each) => !isTooOld(each)),
      result,
      { next_attempt_at: new Date(+now + delay) },
    );
    pause = pauseAfter(++failures, retryAfter, +now);
  }

  await tx.webhook.updateMany({
    where: { id: webhook.id },
    data: { failures, busy_until: new Date(+now + pause) },
  });
  if (failures !== webhook.failures) notifyWebhookChanged(ctx, tx, webhook);
  await trimLog(tx, webhook.id);
}
