import { badRequest, Refusal } from "@/core/refusal";
import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { revokeKeys } from "@/server/auth/keys/revoke";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import { endAccess } from "@/server/auth/recovery/end";
import type { Queries, Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { insertUser } from "@/server/services/people/insert";
import type { Runtime } from "@/server/services/runtime";
import { cancelLinksMadeBy, findLink } from "./links";
import { assertPasswordsOn, hashNewPassword, hasJoined, markJoined, replacePassword } from "./store";

export interface LinkUse {
  token: string;
  /** Whether someone else may have got in. A reset needs the answer; an invitation ignores it. */
  compromised?: boolean;
  /** Only for the first admin. */
  email?: string;
  name?: string;
}

/** Refuses a link that does not work, and a reset that leaves its question unanswered. */
export async function checkLink(
  ctx: Runtime,
  db: Queries,
  { token, compromised }: LinkUse,
): Promise<{ holder: User | null; isReset: boolean }> {
  const { user: holder } = await findLink(ctx, token);
  const isReset = holder !== null && (await hasJoined(db, holder.id));
  if (isReset && compromised === undefined)
    throw badRequest(
      "compromised is required for a reset. Say whether someone else may have got in: true or false.",
    );
  return { holder, isReset };
}

/** Uses up a one-time link, and ends what a reset ends. The caller then gives its holder a way to sign in. */
export async function consumeLink(
  ctx: Context,
  tx: Transaction,
  use: LinkUse,
): Promise<{ user: User; keys_revoked: number }> {
  const { holder, isReset } = await checkLink(ctx, tx, use);
  const name = use.name?.trim();
  const user = holder ?? (await insertUser(ctx, tx, { email: use.email ?? "", name, role: "admin" }));
  if (name) await tx.user.update({ where: { id: user.id }, data: { name } });
  await tx.link.deleteMany({ where: { OR: [{ user_id: user.id }, { user_id: null }] } });
  if (!isReset) return { user, keys_revoked: 0 };

  // These go whatever the answer, since each would give an unnoticed intruder a whole account.
  const reason = "Its maker's account was reset.";
  await tx.session.deleteMany({ where: { userId: user.id } });
  await cancelLinksMadeBy(ctx, tx, user.id, reason);
  const keys_revoked = await revokeKeys(ctx, tx, { user_id: user.id, agent_name: null }, reason);
  await endConnections(ctx, tx, { user_id: user.id, agent_name: null }, reason);
  if (use.compromised) await endAccess(ctx, tx, user);
  return { user, keys_revoked };
}

const asLinkHolder = (runtime: Runtime): Context => ({ ...runtime, actor: operator("one-time link") });

/** Sets a password by a one-time link. */
export async function redeemLink(
  runtime: Runtime,
  { password, ...use }: LinkUse & { password: string },
): Promise<{ email: string }> {
  const ctx = asLinkHolder(runtime);
  assertPasswordsOn(ctx);
  // Checked before the slow hash too, so that a guess costs the server nothing.
  await checkLink(ctx, ctx.db, use);
  const hash = await hashNewPassword(password);

  return ctx.db.write(async (tx) => {
    const { user, keys_revoked } = await consumeLink(ctx, tx, use);
    await replacePassword(tx, user, hash);
    await audit(ctx, tx, "user.set_password", user.email, { keys_revoked });
    return { email: user.email };
  });
}

/** The way back in when passwords are off and the provider fails. Resolves to who may be signed in. */
export function redeemSignInLink(runtime: Runtime, use: LinkUse): Promise<User> {
  const ctx = asLinkHolder(runtime);
  return ctx.db.write(async (tx) => {
    if (!(await findLink(ctx, use.token)).signs_in)
      throw new Refusal("FORBIDDEN", "Only a link from `debrief user reset` signs in by itself.");
    const { user } = await consumeLink(ctx, tx, use);
    await markJoined(tx, user.id);
    await audit(ctx, tx, "user.sign_in_by_link", user.email);
    return user;
  });
}
