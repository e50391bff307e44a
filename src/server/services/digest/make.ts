import { isEmpty } from "@/core/catch-up/sections";
import { catchUpMessage } from "@/core/messages/catch-up";
import type { Message } from "@/core/messages/message";
import { DAY } from "@/core/time";
import { personOf } from "@/server/access/actor";
import { getCatchUp } from "@/server/services/catch-up/get";
import type { Context } from "@/server/services/context";
import { type Destination, subscriptionOf } from "@/server/services/webhooks/describe";

/** The digest that is due at this destination. Undefined if there is nothing to say, or it has been turned off. */
export async function makeDigest(
  ctx: Context,
  to: Destination,
): Promise<{ message: Message; asOf: string } | undefined> {
  const digest = await ctx.db.digest.findFirst({ where: { webhook_id: to.id } });
  if (!digest) return undefined;

  // The first covers at least a day, so that someone who tries it out sees what it is like.
  const firstSince = new Date(Math.min(+digest.created_at, +ctx.clock.now() - DAY));
  const catchUp = await getCatchUp(
    { ...ctx, actor: personOf(to.user) },
    {
      ...(digest.as_of ? { after: digest.as_of } : { since: firstSince }),
      agent_names: subscriptionOf(to).agent_names ?? undefined,
    },
  );
  if (isEmpty(catchUp)) return undefined;
  const { publicUrl } = ctx.settings;
  return { message: catchUpMessage(catchUp, { publicUrl, timezone: digest.timezone }), asOf: catchUp.as_of };
}
