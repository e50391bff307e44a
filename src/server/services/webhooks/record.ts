import { SECOND } from "@/core/time";
import { mailRetryDelay, pauseAfter, retryDelay, retryFor } from "@/core/webhooks/retry";
import type { Transaction } from "@/server/platform/db/database";
import type { Webhook, WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { isMailbox } from "@/server/services/mail/mailbox";
import { notifyWebhookChanged } from "./notify";
import { FINISHED, trimLog } from "./prune";
import { makeAllDue } from "./queue";
import type { Attempt } from "./send";

/** The least time between two messages to a person, so that a long burst is a few of them. */
const BURST_PAUSE = 5 * SECOND;
/** So many failures in a row were the receiver's outage, and not one delivery's fault. */
const OUTAGE = 3;
const GONE = 410;

/** Stores what came of a claim's attempts, and ends the claim. Only the last attempt can have failed. */
export async function recordAttempts(
  ctx: Context,
  tx: Transaction,
  webhook: Webhook,
  attempts: Attempt[],
): Promise<void> {
  const now = ctx.clock.now();
  const { id } = webhook;
  const current = await tx.webhook.findUnique({ where: { id } });
  if (!current) return;

  await finish(
    tx,
    attempts.filter(({ delivered, isSkipped }) => delivered || isSkipped),
    now,
  );
  const hasDelivered = attempts.some(({ delivered }) => delivered);
  if (hasDelivered && webhook.failures >= OUTAGE) await makeAllDue(tx, id, now);

  let failures = hasDelivered ? 0 : current.failures;
  let pause = webhook.format === "json" ? 0 : BURST_PAUSE;
  // What an earlier URL answered says nothing of the one that has replaced it.
  const failure =
    current.url === webhook.url && attempts.find(({ delivered, isSkipped }) => !delivered && !isSkipped);
  if (failure) {
    await (failure.status === GONE && !isMailbox(webhook) ? stop : retry)(tx, webhook, failure, now);
    pause = pauseAfter(++failures, failure.retryAfter, +now);
  }

  await tx.webhook.update({ where: { id }, data: { failures, busy_until: new Date(+now + pause) } });
  const hasDigest = attempts.some(({ deliveries }) => deliveries[0].event === "digest");
  if (failures !== current.failures || hasDigest || isMailbox(webhook))
    notifyWebhookChanged(ctx, tx, webhook);
  await trimLog(tx, id);
}

function logAttempt(
  tx: Transaction,
  deliveries: WebhookDelivery[],
  data: Partial<WebhookDelivery> & { last_result: string; last_attempt_at: Date },
): Promise<unknown> {
  return tx.webhookDelivery.updateMany({
    where: { seq: { in: deliveries.map(({ seq }) => seq) } },
    data: { ...data, attempts: { increment: 1 } },
  });
}

async function finish(tx: Transaction, attempts: Attempt[], now: Date): Promise<void> {
  for (const result of new Set(attempts.map((attempt) => attempt.result))) {
    const alike = attempts.filter((attempt) => attempt.result === result);
    const status = alike.some(({ isSkipped }) => isSkipped) ? "skipped" : "delivered";
    const deliveries = alike.flatMap((attempt) => attempt.deliveries);
    await logAttempt(tx, deliveries, { ...FINISHED, status, last_result: result, last_attempt_at: now });
  }
  // Only a digest that arrived moves the start of the next.
  for (const { asOf, deliveries } of attempts)
    if (asOf)
      await tx.digest.updateMany({ where: { webhook_id: deliveries[0].webhook_id }, data: { as_of: asOf } });
}

async function retry(tx: Transaction, webhook: Webhook, failure: Attempt, now: Date): Promise<void> {
  const { deliveries, status, retryAfter } = failure;
  const tries = deliveries[0].attempts + 1;
  const delay = isMailbox(webhook) ? mailRetryDelay(tries, status) : retryDelay(tries, retryAfter, +now);
  const attempt = { last_result: failure.result, last_attempt_at: now };
  const isTooOld = ({ created_at }: WebhookDelivery): boolean =>
    +now - +created_at >= retryFor(webhook.format);
  await logAttempt(tx, deliveries.filter(isTooOld), { ...attempt, ...FINISHED, status: "failed" });
  await logAttempt(
    tx,
    deliveries.filter((each) => !isTooOld(each)),
    { ...attempt, next_attempt_at: new Date(+now + delay) },
  );
}

/** The receiver has said that it wants no more. */
async function stop(
  tx: Transaction,
  { id }: Webhook,
  { deliveries, result }: Attempt,
  now: Date,
): Promise<void> {
  await logAttempt(tx, deliveries, { last_result: result, last_attempt_at: now });
  await tx.webhookDelivery.updateMany({
    where: { webhook_id: id, status: "pending" },
    data: { ...FINISHED, status: "failed" },
  });
  await tx.webhook.update({ where: { id }, data: { stopped_at: now } });
}
