import { quote, Refusal } from "@/core/refusal";
import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Webhook } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";

/** A webhook is its person's own: not even an admin sees another's. */
export async function findOwnWebhook(ctx: Context, id: string): Promise<Webhook> {
  const webhook = await ctx.db.webhook.findFirst({ where: { id, user_id: asPerson(ctx.actor).userId } });
  if (!webhook) throw new Refusal("NOT_FOUND", `You have no webhook ${quote(id)}. List yours to find an id.`);
  return webhook;
}

export async function findWebhookToChange(ctx: Context, id: string): Promise<Webhook> {
  const webhook = await findOwnWebhook(ctx, id);
  assertMayChange(ctx.actor);
  return webhook;
}
