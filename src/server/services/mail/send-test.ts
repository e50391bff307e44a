import { asPerson, assertMayChange } from "@/server/access/policy";
import { chargeAttempt } from "@/server/auth/throttle";
import type { Context } from "@/server/services/context";
import type { Outcome } from "@/server/services/webhooks/post";
import { testDestination } from "@/server/services/webhooks/send-test";
import { ensureMailbox, MAIL_IS_OFF } from "./mailbox";

export async function sendTestMail(ctx: Context): Promise<Pick<Outcome, "delivered" | "result">> {
  assertMayChange(ctx.actor);
  const { userId: id } = asPerson(ctx.actor);
  if (!ctx.settings.mail) return { delivered: false, result: MAIL_IS_OFF };
  // The mail server's quota is the whole team's.
  await chargeAttempt(ctx, "test mails", [{ key: `test mail ${id}`, limit: 10 }]);
  const mailbox = await ctx.db.write((tx) => ensureMailbox(ctx, tx, id));
  return testDestination(ctx, { ...mailbox, user: await ctx.db.user.findUniqueOrThrow({ where: { id } }) });
}
