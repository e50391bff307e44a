import { SECOND } from "@/core/time";
import { isChat } from "@/core/webhooks/format";
import { personOf } from "@/server/access/actor";
import { visibleAgents } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/db/database";
import type { User, Webhook, WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { POST_TIMEOUT } from "./post";

/** After a claim, no request starts later than this, so that access was checked only just before each one. */
export const SEND_WINDOW = SECOND;
/** If its instance dies, a webhook is free again after this long. */
export const LEASE = SEND_WINDOW + POST_TIMEOUT + 4 * SECOND;
const BATCH = { json: 50, chat: 500 };

export interface Claim {
  webhook: Webhook & { user: User };
  deliveries: WebhookDelivery[];
}

/** Takes a webhook's due deliveries, oldest first. While one instance has claimed a webhook, no other sends to it. */
export function claimWebhook(ctx: Context, id: string): Promise<Claim | null> {
  return ctx.db.write(async (tx) => {
    const now = ctx.clock.now();
    const webhook = await tx.webhook.findFirst({
      where: { id, busy_until: { lte: now } },
      include: { user: true },
    });
    if (!webhook) return null;

    const isBurst = isChat(webhook.format);
    const isDue = { next_attempt_at: { lte: now } };
    const due = await tx.webhookDelivery.findMany({
      // A chat message also includes new deliveries that are not due yet.
      where: { webhook_id: id, status: "pending", ...(isBurst ? { OR: [isDue, { attempts: 0 }] } : isDue) },
      orderBy: { seq: "asc" },
      take: isBurst ? BATCH.chat : BATCH.json,
    });
    const deliveries = await inOrder(tx, id, await stillReadable(tx, webhook.user, due));
    if (deliveries.length === 0) return null;

    await tx.webhook.update({ where: { id }, data: { busy_until: new Date(+now + LEASE) } });
    return { webhook, deliveries };
  });
}

/** Drops whatever its person may no longer read. */
async function stillReadable(
  tx: Transaction,
  user: User,
  due: WebhookDelivery[],
): Promise<WebhookDelivery[]> {
  const named = { name: { in: [...new Set(due.flatMap((delivery) => delivery.agent_name ?? []))] } };
  const agents = await tx.agent.findMany({
    where: { AND: [named, visibleAgents(personOf(user))] },
    select: { name: true },
  });
  // Null is an agent that has been deleted: see `detachClosings`.
  const readable = new Set(user.deactivated_at ? [] : [null, ...agents.map(({ name }) => name)]);

  const lost = due.filter((delivery) => !readable.has(delivery.agent_name));
  if (lost.length > 0)
    await tx.webhookDelivery.deleteMany({ where: { seq: { in: lost.map(({ seq }) => seq) } } });
  return due.filter((delivery) => readable.has(delivery.agent_name));
}

/** An item's closing waits for its opening, or a receiver would be left thinking that it is open. */
async function inOrder(
  tx: Transaction,
  webhook_id: string,
  due: WebhookDelivery[],
): Promise<WebhookDelivery[]> {
  const closed = due.flatMap(({ event, item_id }) =>
    event === "attention.closed" && item_id ? item_id : [],
  );
  if (closed.length === 0) return due;
  const claimed = new Set(due.map(({ seq }) => seq));
  const openings = await tx.webhookDelivery.findMany({
    where: { item_id: { in: closed }, webhook_id, event: "attention.opened", status: "pending" },
    select: { seq: true, item_id: true, next_attempt_at: true },
  });

  const waiting = openings.filter(({ seq }) => !claimed.has(seq));
  for (const { item_id, next_attempt_at } of waiting) {
    await tx.webhookDelivery.updateMany({
      where: { item_id, webhook_id, status: "pending" },
      data: { next_attempt_at },
    });
  }
  return due.filter((delivery) => !waiting.some(({ item_id }) => item_id === delivery.item_id));
}
