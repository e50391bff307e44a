import type { WebhookEvent } from "@/core/webhooks/event";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { requestBody } from "./body";
import { findWebhookToChange } from "./find";
import { notifyWebhookChanged } from "./notify";
import { type Outcome, post } from "./post";
import { trimLog } from "./prune";

/** Sends a test event at once, and only once. If it arrives, whatever was waiting for the receiver follows it. */
export async function sendTestEvent(
  ctx: Context,
  webhook_id: string,
): Promise<Pick<Outcome, "delivered" | "result">> {
  const { clock, db, settings } = ctx;
  const webhook = await findWebhookToChange(ctx, webhook_id);
  const [id, now] = [`msg_${randomId()}`, clock.now()];
  const event: WebhookEvent = {
    type: "test",
    timestamp: now.toISOString(),
    data: { message: "This is a test from Debrief. Alerts will arrive here." },
  };
  const body = await requestBody(ctx, webhook, [JSON.stringify(event)]);
  const { delivered, result } = await post(webhook, { id, body }, settings.webhookAllowPrivate);

  await db.write(async (tx) => {
    if ((await tx.webhook.count({ where: { id: webhook_id } })) === 0) return;
    const status = delivered ? "delivered" : "failed";
    await tx.webhookDelivery.create({
      data: {
        id,
        webhook_id,
        event: "test",
        status,
        attempts: 1,
        created_at: now,
        last_attempt_at: now,
        last_result: result,
        body: "",
      },
    });
    await trimLog(tx, webhook_id);
    if (!delivered) return;
    await tx.webhook.update({ where: { id: webhook_id }, data: { failures: 0 } });
    notifyWebhookChanged(ctx, tx, webhook);
    await tx.webhookDelivery.updateMany({
      where: { webhook_id, next_attempt_at: { gt: now } },
      data: { next_attempt_at: now },
    });
  });
  return { delivered, result };
}
