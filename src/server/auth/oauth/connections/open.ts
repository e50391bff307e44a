import { audit } from "@/server/access/audit";
import { asPerson } from "@/server/access/policy";
import { findClient, isSameApp, nameOfClient } from "@/server/auth/oauth/clients";
import type { Transaction } from "@/server/platform/db/database";
import type { Connection, OauthClient } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import { insertAgent } from "@/server/services/agents/create";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { notifyConnectionChanged } from "./notify";
import { endConnections } from "./revoke";

const REPLACED = "The app was connected again.";

/**
 * Lets a client report as an agent, which may be made for the purpose. With no agent, it reads as the person.
 * Resolves to the connection's id.
 */
export function openConnection(
  ctx: Context,
  client_id: string,
  agent: { name: string; is_new: boolean } | null,
): Promise<string> {
  const { userId: user_id, email } = asPerson(ctx.actor);
  return ctx.db.write(async (tx) => {
    const client = await findClient(tx, client_id);
    if (agent?.is_new) await insertAgent(ctx, tx, { name: agent.name, owner_id: user_id, read_fleet: false });
    else if (agent) await findManagedAgent(ctx, agent.name);

    const connection = await tx.connection.create({
      data: { id: randomId(), agent_name: agent?.name, user_id, client_id, created_at: ctx.clock.now() },
    });
    const unfinished = { refresh_tokens: { none: {} } };
    await endConnections(
      ctx,
      tx,
      { id: { in: await othersLike(tx, connection, client) }, ...unfinished },
      REPLACED,
    );
    await audit(ctx, tx, "key.connect", agent?.name ?? email, { client: nameOfClient(client) });
    notifyConnectionChanged(ctx, tx, connection);
    return connection.id;
  });
}

/** For when a connection has its first tokens. Until then the old one works on, in case the app never comes for them. */
export async function replaceEarlierConnections(ctx: Context, id: string): Promise<void> {
  await ctx.db.write(async (tx) => {
    const connection = await tx.connection.findUnique({ where: { id }, include: { client: true } });
    if (connection)
      await endConnections(
        ctx,
        tx,
        { id: { in: await othersLike(tx, connection, connection.client) } },
        REPLACED,
      );
  });
}

/** The ids of the other connections of the same app, person and agent. */
async function othersLike(
  tx: Transaction,
  { id, user_id, agent_name }: Connection,
  client: OauthClient,
): Promise<string[]> {
  const others = await tx.connection.findMany({
    where: { user_id, agent_name, id: { not: id } },
    include: { client: true },
  });
  return others.filter((other) => isSameApp(other.client, client)).map((other) => other.id);
}
