import { audit } from "@/server/access/audit";
import { restrictKeys, revokeKeys } from "@/server/auth/keys/revoke";
import { restrictConnections } from "@/server/auth/oauth/connections/revoke";
import { cancelLinksMadeBy } from "@/server/auth/passwords/links";
import { PASSWORD } from "@/server/auth/passwords/store";
import { SSO } from "@/server/auth/sso/accounts";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { MAILBOX } from "@/server/services/mail/mailbox";
import { endPublicLinks } from "@/server/services/public-links/end";

const REASON = "Someone else may have got into its maker's account.";

/**
 * After a takeover, ends all that reads in a person's name, and every way to sign in as them. Their agents' keys and
 * connectors go on filing. The caller's own browser stays signed in.
 */
export async function endAccess(
  ctx: Context,
  tx: Transaction,
  user: Pick<User, "id" | "email">,
): Promise<void> {
  const theirs = { user_id: user.id };
  const ownSession = ctx.actor.kind === "person" ? ctx.actor.sessionId : undefined;
  await tx.session.deleteMany({ where: { userId: user.id, id: { not: ownSession } } });
  await tx.account.updateMany({ where: { userId: user.id, ...PASSWORD }, data: { password: null } });
  await tx.account.updateMany({ where: { userId: user.id, ...SSO }, data: { suspended: true } });
  await cancelLinksMadeBy(ctx, tx, user.id, REASON);

  await revokeKeys(ctx, tx, { ...theirs, agent_name: null }, REASON);
  await restrictKeys(ctx, tx, theirs, REASON);
  await restrictConnections(ctx, tx, theirs, REASON);
  await endPublicLinks(ctx, tx, theirs, REASON);

  // Their digest goes with its destination, and a link that was mailed may lie in a mailbox that the intruder reads.
  await tx.webhook.deleteMany({ where: { ...theirs, ...MAILBOX } });
  await tx.link.deleteMany({ where: { ...theirs, delivery_id: { not: null } } });
  for (const { id, url } of await tx.webhook.findMany({ where: theirs })) {
    await tx.webhook.delete({ where: { id } });
    await audit(ctx, tx, "webhook.delete", id, { host: new URL(url).host, reason: REASON });
  }
  await audit(ctx, tx, "user.end_access", user.email);
}
