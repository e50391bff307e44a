import { randomBytes } from "node:crypto";
import { badRequest } from "@/core/refusal";
import { type Format, isChat } from "@/core/webhooks/format";
import { audit } from "@/server/access/audit";
import { assertMayChange } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/db/database";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { type Choices, readChoices, readDestination } from "./choices";
import { LEASE } from "./claim";
import { subscriptionOf } from "./describe";
import { findWebhookToChange, ownWebhooks } from "./find";
import { notifyWebhookChanged } from "./notify";
import { makeAllDue } from "./queue";

const WEBHOOKS_PER_PERSON = 20;

type Fields = Partial<Choices & { url: string; format: Format }>;

const newSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

export async function createWebhook(
  ctx: Context,
  sent: Fields & { url: string },
): Promise<{ id: string; secret: string }> {
  assertMayChange(ctx.actor);
  const own = ownWebhooks(ctx);
  const { url, format } = readDestination(ctx, sent.url, sent.format);
  const {
    attention_kinds = "[]",
    report_types = "[]",
    with_content = isChat(format),
    ...choices
  } = await readChoices(ctx, sent);

  const [id, secret] = [randomId(), newSecret()];
  const data = {
    ...{ id, user_id: own.user_id, url, format, secret },
    ...{ attention_kinds, report_types, with_content, ...choices },
    created_at: ctx.clock.now(),
    busy_until: new Date(0),
  };
  await ctx.db.write(async (tx) => {
    if ((await tx.webhook.count({ where: own })) >= WEBHOOKS_PER_PERSON) {
      throw badRequest(`A person may have ${WEBHOOKS_PER_PERSON} webhooks. Delete one first.`);
    }
    await tx.webhook.create({ data });
    await audit(ctx, tx, "webhook.create", id, { host: new URL(url).host });
    notifyWebhookChanged(ctx, tx, own);
  });
  return { id, secret };
}

/** Changes only what is sent. What is waiting goes to the new URL, unless it is about an agent that is now left out. */
export async function updateWebhook(ctx: Context, id: string, sent: Fields): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const was = await findWebhookToChange(ctx, id);
    const choices = await readChoices(ctx, sent, subscriptionOf(was).agent_names ?? []);
    const { url, format } =
      sent.url === undefined && sent.format === undefined
        ? was
        : readDestination(ctx, sent.url ?? was.url, sent.format ?? (was.format as Format));
    if (!isChat(format) && (await tx.digest.count({ where: { webhook_id: id } })) > 0)
      throw badRequest(
        "Your digest goes to this webhook, and needs a chat's format. Send the digest elsewhere first.",
      );

    const updated = await tx.webhook.update({ where: { id }, data: { ...choices, url, format } });
    const { agent_names } = subscriptionOf(updated);
    if (agent_names) {
      const leftOut = { webhook_id: id, status: "pending", agent_name: { notIn: agent_names } };
      await tx.webhookDelivery.deleteMany({ where: leftOut });
    }
    const hasMoved = url !== was.url || format !== was.format;
    if (hasMoved) await restart(ctx, tx, was);
    await audit(ctx, tx, "webhook.update", id, {
      ...choices,
      ...(hasMoved && { host: new URL(url).host, format }),
    });
    notifyWebhookChanged(ctx, tx, was);
  });
  return DONE;
}

/** Every later request is signed with the new secret. One that the receiver refuses meanwhile is retried. */
export async function replaceSecret(ctx: Context, id: string): Promise<{ secret: string }> {
  const secret = newSecret();
  await ctx.db.write(async (tx) => {
    await findWebhookToChange(ctx, id);
    await tx.webhook.update({ where: { id }, data: { secret } });
    await audit(ctx, tx, "webhook.update", id, { secret: "replaced" });
  });
  return { secret };
}

export async function resumeWebhook(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const webhook = await findWebhookToChange(ctx, id);
    if (!webhook.stopped_at) return;
    await restart(ctx, tx, webhook);
    await audit(ctx, tx, "webhook.update", id, { resumed: true });
    notifyWebhookChanged(ctx, tx, webhook);
  });
  return DONE;
}

/** Forgets what the receiver has answered so far, and makes all that is waiting due. */
async function restart(ctx: Context, tx: Transaction, { id, busy_until }: Webhook): Promise<void> {
  const now = ctx.clock.now();
  // A shorter wait may be the lease of an instance that is sending right now.
  const isPaused = +busy_until > +now + LEASE;
  await tx.webhook.update({
    where: { id },
    data: { failures: 0, stopped_at: null, ...(isPaused && { busy_until: now }) },
  });
  await makeAllDue(tx, id, now);
}

export async function deleteWebhook(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const webhook = await findWebhookToChange(ctx, id);
    await tx.webhook.delete({ where: { id } });
    await audit(ctx, tx, "webhook.delete", id, { host: new URL(webhook.url).host });
    notifyWebhookChanged(ctx, tx, webhook);
  });
  return DONE;
}
