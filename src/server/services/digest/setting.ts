import { z } from "zod";
import { checkDigestSchedule, type DigestSchedule, nextDigestAt } from "@/core/digest/schedule";
import { badRequest } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { chargeAttempt } from "@/server/auth/throttle";
import type { Transaction } from "@/server/platform/db/database";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { ensureMailbox, isMailbox, requireMail } from "@/server/services/mail/mailbox";
import { findOwnWebhook } from "@/server/services/webhooks/find";
import { deliverySchema, type Delivery } from "@/server/services/webhooks/log";
import { queueDigest, WAITING_DIGEST } from "./schedule";

export const digestSchema = z.object({
  digest: z
    .object({
      cron: z.string(),
      timezone: z.string(),
      webhook_id: z.string().nullable().describe("The chat webhook that it goes to, or null for mail."),
      next_at: z.string(),
      last: deliverySchema
        .pick({ status: true, last_result: true, created_at: true })
        .nullable()
        .describe("What became of the last one."),
    })
    .nullable()
    .describe("Null while it is off."),
});
type DigestSetting = z.infer<typeof digestSchema>;

export async function getDigest({ db, actor }: Context): Promise<DigestSetting> {
  const digest = await db.digest.findUnique({
    where: { user_id: asPerson(actor).userId },
    include: { webhook: true },
  });
  if (!digest) return { digest: null };
  const { cron, timezone, webhook, next_at } = digest;
  const last = await db.webhookDelivery.findFirst({
    where: { webhook_id: webhook.id, event: "digest" },
    orderBy: { seq: "desc" },
  });
  return {
    digest: {
      cron,
      timezone,
      webhook_id: isMailbox(webhook) ? null : webhook.id,
      next_at: next_at.toISOString(),
      last: last && {
        status: last.status as Delivery["status"],
        last_result: last.last_result,
        created_at: last.created_at.toISOString(),
      },
    },
  };
}

interface Sent extends Partial<DigestSchedule> {
  off?: boolean;
  webhook_id?: string | null;
}

export async function setDigest(
  ctx: Context,
  { off, cron, timezone, webhook_id }: Sent,
): Promise<DigestSetting> {
  assertMayChange(ctx.actor);
  asPerson(ctx.actor);
  if (off && !cron && !webhook_id) await ctx.db.write((tx) => turnOff(ctx, tx));
  else if (!off && cron && timezone) await schedule(ctx, { cron, timezone }, webhook_id);
  else
    throw badRequest(
      'Send either cron and timezone, such as {"cron": "0 8 * * 1-5", "timezone": "Europe/Berlin"}, or {"off": true}.',
    );
  return getDigest(ctx);
}

async function turnOff(ctx: Context, tx: Transaction): Promise<void> {
  const { userId: user_id, email } = asPerson(ctx.actor);
  await tx.webhookDelivery.deleteMany({ where: { ...WAITING_DIGEST, webhook: { user_id } } });
  const { count } = await tx.digest.deleteMany({ where: { user_id } });
  if (count > 0) await audit(ctx, tx, "user.end_digest", email);
}

async function findDestination(ctx: Context, tx: Transaction, webhookId?: string | null): Promise<Webhook> {
  if (!webhookId) {
    requireMail(ctx, "Or send webhook_id, to get the digest in a chat.");
    return ensureMailbox(ctx, tx, asPerson(ctx.actor).userId);
  }
  const webhook = await findOwnWebhook(ctx, webhookId);
  if (webhook.format !== "json") return webhook;
  throw badRequest(
    "webhook_id is a JSON webhook. Choose a chat's, or have your program read GET /api/catch-up.",
  );
}

async function schedule(ctx: Context, chosen: DigestSchedule, webhookId?: string | null): Promise<void> {
  const { userId: user_id, email } = asPerson(ctx.actor);
  const now = ctx.clock.now();
  checkDigestSchedule(chosen, +now);

  await ctx.db.write(async (tx) => {
    const { id: webhook_id, format } = await findDestination(ctx, tx, webhookId);
    const was = await tx.digest.findUnique({ where: { user_id } });
    // Saving the same times again must neither skip a digest that has just come due, nor repeat one.
    const isSameTime = was?.cron === chosen.cron && was.timezone === chosen.timezone;
    const times = { ...chosen, next_at: nextDigestAt(chosen, now), scheduled_at: now };
    await tx.digest.upsert({
      where: { user_id },
      create: { user_id, webhook_id, ...times, created_at: now },
      update: { webhook_id, ...(!isSameTime && times) },
    });
    await audit(ctx, tx, "user.set_digest", email, { ...chosen, by: format });

    if (!was || was.webhook_id === webhook_id) return;
    // One that the old destination has not taken goes to the new one.
    const { count } = await tx.webhookDelivery.deleteMany({
      where: { ...WAITING_DIGEST, webhook_id: was.webhook_id },
    });
    if (count > 0) await queueDigest(tx, webhook_id, now);
  });
}

/** Queues a digest out of turn. The next one then begins where this one ends. */
export async function sendDigestNow(ctx: Context): Promise<Done> {
  assertMayChange(ctx.actor);
  const { userId: user_id } = asPerson(ctx.actor);
  await chargeAttempt(ctx, "digests out of turn", [{ key: `digest ${user_id}`, limit: 10 }]);
  await ctx.db.write(async (tx) => {
    const digest = await tx.digest.findUnique({ where: { user_id }, include: { webhook: true } });
    if (!digest) throw badRequest("Your digest is off. Turn it on first.");
    if (isMailbox(digest.webhook)) requireMail(ctx);
    if (digest.webhook.stopped_at)
      throw badRequest("The digest's webhook has stopped. Choose another, or mail.");
    await queueDigest(tx, digest.webhook_id, ctx.clock.now());
  });
  return DONE;
}
