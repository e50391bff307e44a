import { quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { nameOfClient } from "@/server/auth/oauth/clients";
import type { Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { notifyConnectionChanged } from "./notify";

/** Their tokens go with them. Resolves to how many ended. */
export async function endConnections(
  ctx: Context,
  tx: Transaction,
  where: Prisma.ConnectionWhereInput,
  reason?: string,
): Promise<number> {
  const ending = await tx.connection.findMany({ where, include: { client: true, user: true } });
  for (const { id, agent_name, client, user } of ending) {
    await tx.connection.delete({ where: { id } });
    notifyConnectionChanged(ctx, tx, { user_id: user.id, agent_name });
    await audit(ctx, tx, "key.disconnect", agent_name ?? user.email, {
      client: nameOfClient(client),
      ...(reason && { reason }),
    });
  }
  return ending.length;
}

/** The apps that read as a person end. Those that they connected as agents go on filing, and never read again. */
export async function restrictConnections(
  ctx: Context,
  tx: Transaction,
  maker: { user_id: string },
  reason: string,
): Promise<void> {
  await endConnections(ctx, tx, { ...maker, agent_name: null }, reason);
  const where = { ...maker, files_only: false };
  for (const { agent_name, client } of await tx.connection.findMany({ where, include: { client: true } })) {
    notifyConnectionChanged(ctx, tx, { ...maker, agent_name });
    await audit(ctx, tx, "key.restrict", agent_name ?? "", { client: nameOfClient(client), reason });
  }
  await tx.connection.updateMany({ where, data: { files_only: true } });
}

export async function revokeOwnConnection(ctx: Context, id: string): Promise<Done> {
  const { userId: user_id } = asPerson(ctx.actor);
  assertMayChange(ctx.actor);
  if (await ctx.db.write((tx) => endConnections(ctx, tx, { id, user_id }))) return DONE;
  throw new Refusal(
    "NOT_FOUND",
    `You have no connection ${quote(id)}. List your connections to see their ids.`,
  );
}

export async function revokeConnection(
  ctx: Context,
  { name, id }: { name: string; id: string },
): Promise<Done> {
  await ctx.db.write(async (tx) => {
    await findManagedAgent(ctx, name);
    if (await endConnections(ctx, tx, { id, agent_name: name })) return;
    throw new Refusal(
      "NOT_FOUND",
      `${name} has no connection ${quote(id)}. List its connections to see their ids.`,
    );
  });
  return DONE;
}
