import { badRequest } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { assertAdminMayWrite } from "@/server/access/policy";
import { restrictKeys, revokeKeys } from "@/server/auth/keys/revoke";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import { passAgent } from "@/server/services/agents/update";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { endPublicLinks } from "@/server/services/public-links/end";
import { findAnyUser, findUser } from "./find";
import { endAdminRights } from "./role";

const REASON = "Its maker was deactivated.";

interface Deactivation {
  email: string;
  /** Who gets their agents; the caller, if left out. */
  new_owner?: string;
  keep_agent_keys: boolean;
}

async function passAgents(
  ctx: Context,
  tx: Transaction,
  user: User,
  newOwnerEmail: string | undefined,
): Promise<void> {
  const agents = await tx.agent.findMany({ where: { owner_id: user.id }, select: { name: true } });
  if (agents.length === 0) return;
  const newOwner = newOwnerEmail === undefined ? user : await findUser(tx, newOwnerEmail);
  if (newOwner.id === user.id)
    throw badRequest(`new_owner must name someone else to take the agents of ${user.email}.`);
  for (const { name } of agents) await passAgent(ctx, tx, name, newOwner);
}

/** Ends everything that acts for a person, all in one transaction. Their agents and those agents' reports stay. */
export async function deactivatePerson(
  ctx: Context,
  { email, new_owner, keep_agent_keys }: Deactivation,
): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  await ctx.db.write(async (tx) => {
    const user = await findAnyUser(tx, email);
    if (user.deactivated_at) return;
    const theirs = { user_id: user.id };

    await endAdminRights(ctx, tx, user);
    await endConnections(ctx, tx, theirs, REASON);
    await endPublicLinks(ctx, tx, theirs, REASON);
    await passAgents(ctx, tx, user, new_owner ?? (ctx.actor.kind === "person" ? ctx.actor.email : undefined));
    if (keep_agent_keys) await restrictKeys(ctx, tx, theirs, REASON);
    const keys_revoked = await revokeKeys(
      ctx,
      tx,
      { ...theirs, ...(keep_agent_keys && { agent_name: null }) },
      REASON,
    );
    await tx.session.deleteMany({ where: { userId: user.id } });
    await tx.link.deleteMany({ where: theirs });
    await tx.share.deleteMany({ where: theirs });
    await tx.webhook.deleteMany({ where: theirs });
    await tx.user.update({ where: { id: user.id }, data: { deactivated_at: ctx.clock.now() } });
    await audit(ctx, tx, "user.deactivate", user.email, { keys_revoked, keep_agent_keys });
  });
  return DONE;
}

/** They can sign in as before. Nothing that deactivation ended comes back. */
export async function reactivatePerson(ctx: Context, email: string): Promise<Done> {
  assertAdminMayWrite(ctx.actor);
  await ctx.db.write(async (tx) => {
    const user = await findAnyUser(tx, email);
    if (!user.deactivated_at) return;
    await tx.user.update({ where: { id: user.id }, data: { deactivated_at: null } });
    await audit(ctx, tx, "user.reactivate", user.email);
  });
  return DONE;
}
