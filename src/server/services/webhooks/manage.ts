import { randomBytes } from "node:crypto";
import { z } from "zod";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { badRequest } from "@/core/refusal";
import { urlFault } from "@/core/webhooks/address";
import { readTypePatterns, type Subscription } from "@/core/webhooks/event";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { shownUrl, subscriptionOf } from "./describe";
import { findWebhookToChange } from "./find";

const WEBHOOKS_PER_PERSON = 20;

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string().describe("With any part that may be a secret left out."),
    format: z.enum(["json", "slack"]),
    attention_kinds: z.array(z.enum(ATTENTION_KINDS)),
    report_types: z.array(z.string()),
    failing: z.boolean().describe("Whether its last request failed."),
    created_at: z.string(),
  })
  .meta({ id: "Webhook" });

export async function listWebhooks(ctx: Context): Promise<{ webhooks: z.infer<typeof webhookSchema>[] }> {
  const rows = await ctx.db.webhook.findMany({
    where: { user_id: asPerson(ctx.actor).userId },
    orderBy: [{ created_at: "asc" }, { id: "asc" }],
  });
  const webhooks = rows.map((row) => ({
    id: row.id,
    url: shownUrl(row),
    ...subscriptionOf(row),
    failing: row.failures > 0,
    created_at: row.created_at.toISOString(),
  }));
  return { webhooks };
}

type Choices = Omit<Subscription, "format" | "replies">;

function storedChoices({ attention_kinds, report_types }: Choices): Record<keyof Choices, string> {
  return {
    attention_kinds: JSON.stringify(ATTENTION_KINDS.filter((kind) => attention_kinds.includes(kind))),
    report_types: JSON.stringify(readTypePatterns(report_types)),
  };
}

export async function createWebhook(
  ctx: Context,
  sent: Subscription & { url: string },
): Promise<{ id: string; secret: string }> {
  assertMayChange(ctx.actor);
  const user_id = asPerson(ctx.actor).userId;
  const fault = urlFault(sent.url, ctx.settings.webhookAllowPrivate);
  if (fault) throw badRequest(`url cannot be used. ${fault}`);

  const { href: url, host } = new URL(sent.url);
  const [id, secret, now] = [randomId(), `whsec_${randomBytes(32).toString("base64")}`, ctx.clock.now()];
  const data = {
    id,
    user_id,
    url,
    format: sent.format,
    secret,
    ...storedChoices(sent),
    created_at: now,
    busy_until: new Date(0),
  };
  await ctx.db.write(async (tx) => {
    if ((await tx.webhook.count({ where: { user_id } })) >= WEBHOOKS_PER_PERSON) {
      throw badRequest(`A person may have ${WEBHOOKS_PER_PERSON} webhooks. Delete one first.`);
    }
    await tx.webhook.create({ data });
    await audit(ctx, tx, "webhook.create", id, { host });
  });
  return { id, secret };
}

export async function updateWebhook(ctx: Context, id: string, sent: Partial<Choices>): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const was = subscriptionOf(await findWebhookToChange(ctx, id));
    const { attention_kinds = was.attention_kinds, report_types = was.report_types } = sent;
    const data = storedChoices({ attention_kinds, report_types });
    await tx.webhook.update({ where: { id }, data });
    await audit(ctx, tx, "webhook.update", id, data);
  });
  return DONE;
}

export async function deleteWebhook(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const { url } = await findWebhookToChange(ctx, id);
    await tx.webhook.delete({ where: { id } });
    await audit(ctx, tx, "webhook.delete", id, { host: new URL(url).host });
  });
  return DONE;
}
