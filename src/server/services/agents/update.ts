import { audit } from "@/server/access/audit";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findUser } from "@/server/services/people/find";
import { endPublicLinks } from "@/server/services/public-links/end";
import { findManagedAgent } from "./find";

/** `read_fleet` goes off: whether the agent reads all that its new owner can is for that owner to say. */
export async function passAgent(ctx: Context, tx: Transaction, name: string, owner: User): Promise<void> {
  await tx.agent.update({ where: { name }, data: { owner_id: owner.id, read_fleet: false } });
  await tx.share.deleteMany({ where: { agent_name: name, user_id: owner.id } });
  await audit(ctx, tx, "agent.change_owner", name, { to: owner.email });
  const formerOwner = { id: { not: owner.id }, role: "member" };
  const reason = "The agent has a new owner.";
  await endConnections(ctx, tx, { agent_name: name, user: formerOwner }, reason);
  await endPublicLinks(ctx, tx, { report: { agent_name: name }, user: formerOwner }, reason);
}

export async function changeOwner(
  ctx: Context,
  { name, email }: { name: string; email: string },
): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const agent = await findManagedAgent(ctx, name);
    const owner = await findUser(tx, email);
    if (owner.id !== agent.owner_id) await passAgent(ctx, tx, name, owner);
  });
  return DONE;
}

export async function setReadFleet(
  ctx: Context,
  { name, read_fleet }: { name: string; read_fleet: boolean },
): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const agent = await findManagedAgent(ctx, name);
    if (agent.read_fleet === read_fleet) return;
    await tx.agent.update({ where: { name }, data: { read_fleet } });
    await audit(ctx, tx, "agent.read_fleet", name, { read_fleet });
  });
  return DONE;
}
