import { Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import { markJoined } from "@/server/auth/passwords/store";
import type { Transaction } from "@/server/platform/db/database";
import type { Account, User } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findAnyUser } from "@/server/services/people/find";

/** Selects the accounts that link a person to an identity at a provider. */
export const SSO = { providerId: "oidc" } as const;

/** Makes this the person's only identity. */
export async function linkIdentity(
  ctx: Context,
  tx: Transaction,
  user: User,
  identity: Pick<Account, "accountId" | "by_link">,
): Promise<void> {
  await tx.account.deleteMany({ where: { ...SSO, userId: user.id } });
  await tx.account.create({ data: { ...SSO, ...identity, id: randomId(), userId: user.id } });
  await tx.link.deleteMany({ where: { user_id: user.id } });
  await audit(ctx, tx, "user.link_sso", user.email);
}

/** Signs the person out, and lets the next identity that proves their address become theirs. */
export async function unlinkIdentity(ctx: Context, email: string): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  await ctx.db.write(async (tx) => {
    const user = await findAnyUser(tx, email);
    const { count } = await tx.account.deleteMany({ where: { ...SSO, userId: user.id } });
    if (count === 0) throw new Refusal("CONFLICT", `${user.email} is not linked to single sign-on.`);
    await markJoined(tx, user.id);
    await tx.session.deleteMany({ where: { userId: user.id } });
    await audit(ctx, tx, "user.unlink_sso", user.email);
  });
  return DONE;
}
