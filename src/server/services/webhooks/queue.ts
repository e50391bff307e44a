import type { Summary } from "@/core/report/schemas";
import { SECOND } from "@/core/time";
import { type WebhookEvent, wants } from "@/core/webhooks/event";
import { isVisible } from "@/server/access/access";
import { personOf } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import { randomId } from "@/server/platform/random";
import type { CommitContext } from "@/server/services/commit-context";
import { isMailbox } from "@/server/services/mail/mailbox";
import { subscriptionOf } from "./describe";
import { insertDeliveries, type NewDelivery, selectActiveWebhooks } from "./sql";

/** How long a message to a person waits for the rest of a burst. */
const BURST_DELAY = 2 * SECOND;

export const newDeliveryId = (): string => `msg_${randomId()}`;

/** Queues a delivery of each event for each webhook that wants it, in the transaction of its cause. */
export async function queueEvents(
  { access, settings }: CommitContext,
  tx: Transaction,
  events: WebhookEvent[],
  now: Date,
): Promise<void> {
  if (events.length === 0) return;
  const bodies = new Map<WebhookEvent, string>();
  const deliveries: NewDelivery[] = [];

  for (const webhook of await selectActiveWebhooks(tx.sql)) {
    if (isMailbox(webhook) && !settings.mail) continue;
    const subscription = subscriptionOf(webhook);
    const wanted = events.filter((event) => wants(subscription, event));
    if (wanted.length === 0) continue;
    const visible = await access.visibleAgentsOf(personOf({ ...webhook, id: webhook.user_id }));

    for (const event of wanted) {
      if (event.type === "test" || !isVisible(visible, event.data.agent_name)) continue;
      const body = bodies.get(event) ?? JSON.stringify(event);
      bodies.set(event, body);
      deliveries.push({
        id: newDeliveryId(),
        webhook_id: webhook.id,
        event: event.type,
        agent_name: event.data.agent_name,
        report_type: event.data.report_type,
        item_id: event.type === "report.filed" ? null : event.data.id,
        report_id: event.type === "report.filed" ? event.data.id : event.data.report_id,
        status: "pending",
        created_at: now,
        next_attempt_at: webhook.format === "json" ? now : new Date(+now + BURST_DELAY),
        body,
      });
    }
  }
  await insertDeliveries(tx.sql, deliveries);
}

/** Queues a message that is made only as it is sent, such as a digest. Resolves to its id. */
export async function queueOne(
  tx: Transaction,
  webhook_id: string,
  event: string,
  now: Date,
): Promise<string> {
  const id = newDeliveryId();
  await tx.webhookDelivery.create({
    data: { id, webhook_id, event, status: "pending", created_at: now, next_attempt_at: now, body: "" },
  });
  return id;
}

export function queueFiled(
  ctx: CommitContext,
  tx: Transaction,
  summaries: Summary[],
  now: Date,
): Promise<void> {
  const timestamp = now.toISOString();
  return queueEvents(
    ctx,
    tx,
    summaries.map((data) => ({ type: "report.filed", timestamp, data })),
    now,
  );
}

/** Ends the wait of every delivery that is due later, for a receiver that is likely to take them now. */
export async function makeAllDue(tx: Transaction, webhook_id: string, now: Date): Promise<void> {
  await tx.webhookDelivery.updateMany({
    where: { webhook_id, next_attempt_at: { gt: now } },
    data: { next_attempt_at: now },
  });
}
