import { DAY, SECOND } from "@/core/time";
import { type WebhookEvent, wants } from "@/core/webhooks/event";
import { personOf } from "@/server/access/actor";
import { visibleAgents } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/db/database";
import type { Prisma, WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { isMailbox, MAILBOX } from "@/server/services/mail/mailbox";
import { SMTP_TIMEOUT } from "@/server/services/mail/smtp";
import { type Destination, subscriptionOf } from "./describe";
import { POST_TIMEOUT } from "./post";

/** After a claim, no request starts later than this, so that access was checked only just before each one. */
export const SEND_WINDOW = SECOND;
/** If its instance dies, a webhook is free again after this long. */
export const LEASE = SEND_WINDOW + POST_TIMEOUT + 5 * SECOND;
const MAIL_LEASE = LEASE + SMTP_TIMEOUT;
const BATCH = { json: 50, burst: 500 };
/** No wait is this long, so a time further ahead was set before the clock stepped back. */
const BEYOND_ANY_WAIT = 2 * DAY;

export interface Claim {
  webhook: Destination;
  deliveries: WebhookDelivery[];
}

/** Selects the webhooks and mailboxes that this instance may send to now. */
export function claimable({ settings }: Context, now: Date): Prisma.WebhookWhereInput {
  const ahead = (time: number): Prisma.WebhookWhereInput => ({ busy_until: { gt: new Date(+now + time) } });
  return {
    // Only a failing receiver is left alone for longer than a lease.
    OR: [{ busy_until: { lte: now } }, { failures: 0, ...ahead(2 * MAIL_LEASE) }, ahead(BEYOND_ANY_WAIT)],
    stopped_at: null,
    ...(!settings.mail && { NOT: MAILBOX }),
  };
}

export function dueBy(now: Date): Prisma.WebhookDeliveryWhereInput {
  return {
    OR: [{ next_attempt_at: { lte: now } }, { next_attempt_at: { gt: new Date(+now + BEYOND_ANY_WAIT) } }],
  };
}

/** Takes a webhook's due deliveries, oldest first. While one instance has claimed a webhook, no other sends to it. */
export function claimWebhook(ctx: Context, id: string): Promise<Claim | null> {
  return ctx.db.write(async (tx) => {
    const now = ctx.clock.now();
    const webhook = await tx.webhook.findFirst({
      where: { id, ...claimable(ctx, now) },
      include: { user: true },
    });
    if (!webhook) return null;

    const isBurst = webhook.format !== "json";
    const isDue = dueBy(now);
    const due = await tx.webhookDelivery.findMany({
      // A message to a person also includes new deliveries that are not due yet.
      where: { webhook_id: id, status: "pending", ...(isBurst ? { OR: [isDue, { attempts: 0 }] } : isDue) },
      orderBy: { seq: "asc" },
      take: isBurst ? BATCH.burst : BATCH.json,
    });
    const deliveries = await inOrder(tx, id, await stillToSend(tx, webhook, due));
    if (deliveries.length === 0) return null;

    const busy_until = new Date(+now + (isMailbox(webhook) ? MAIL_LEASE : LEASE));
    await tx.webhook.update({ where: { id }, data: { busy_until } });
    return { webhook, deliveries };
  });
}

/** Drops whatever its person may no longer read, and mail that they have unsubscribed from. */
async function stillToSend(
  tx: Transaction,
  { user, ...webhook }: Destination,
  due: WebhookDelivery[],
): Promise<WebhookDelivery[]> {
  const named = { name: { in: [...new Set(due.flatMap((delivery) => delivery.agent_name ?? []))] } };
  const agents = await tx.agent.findMany({
    where: { AND: [named, visibleAgents(personOf(user))] },
    select: { name: true },
  });
  // Null is a message about no one agent, or about one that has been deleted: see `detachClosings`.
  const readable = new Set(user.deactivated_at ? [] : [null, ...agents.map(({ name }) => name)]);

  const subscription = subscriptionOf(webhook);
  const isWanted = ({ body }: WebhookDelivery): boolean =>
    !isMailbox(webhook) || body === "" || wants(subscription, JSON.parse(body) as WebhookEvent);

  const lost = due.filter((delivery) => !readable.has(delivery.agent_name) || !isWanted(delivery));
  if (lost.length > 0)
    await tx.webhookDelivery.deleteMany({ where: { seq: { in: lost.map(({ seq }) => seq) } } });
  return due.filter((delivery) => !lost.includes(delivery));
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
