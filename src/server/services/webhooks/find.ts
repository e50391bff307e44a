import { quote, Refusal } from "@/core/refusal";
import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import type { Destination } from "./describe";

/** A webhook is its person's own: not even an admin sees another's. The row that stands for their mailbox is not one. */
export function ownWebhooks({ actor }: Context): { user_id: string; format: { not: string } } {
  return { user_id: asPerson(actor).userId, format: { not: "mail" } };
}

export async function findOwnWebhook(ctx: Context, id: string): Promise<Destination> {
  const webhook = await ctx.db.webhook.findFirst({
    where: { id, ...ownWebhooks(ctx) },
    include: { user: true },
  });
  if (!webhook) throw new Refusal("NOT_FOUND", `You have no webhook ${quote(id)}. List yours to find an id.`);
  return webhook;
}

export async function findWebhookToChange(ctx: Context, id: string): Promise<Destination> {
  const webhook = await findOwnWebhook(ctx, id);
  assertMayChange(ctx.actor);
  return webhook;
}
