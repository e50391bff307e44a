import type { WebhookEvent } from "@/core/webhooks/event";
import type { Context } from "@/server/services/context";
import type { Destination } from "./describe";
import { findWebhookToChange } from "./find";
import { notifyWebhookChanged } from "./notify";
import type { Outcome } from "./post";
import { trimLog } from "./prune";
import { makeAllDue, newDeliveryId } from "./queue";
import { sendEvents } from "./send";

type TestResult = Pick<Outcome, "delivered" | "result">;

export async function sendTestEvent(ctx: Context, webhook_id: string): Promise<TestResult> {
  return testDestination(ctx, await findWebhookToChange(ctx, webhook_id));
}

/** Sends a test event at once, and only once. If it arrives, whatever was waiting for the receiver follows it. */
export async function testDestination(ctx: Context, webhook: Destination): Promise<TestResult> {
  const { clock, db } = ctx;
  const webhook_id = webhook.id;
  const [id, now] = [newDeliveryId(), clock.now()];
  const event: WebhookEvent = {
    type: "test",
    timestamp: now.toISOString(),
    data: { message: "This is a test from Debrief. Alerts will arrive here." },
  };
  const { delivered, result } = await sendEvents(ctx, webhook, [
    { id, event: "test", body: JSON.stringify(event) },
  ]);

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
    await makeAllDue(tx, webhook_id, now);
  });
  return { delivered, result };
}
