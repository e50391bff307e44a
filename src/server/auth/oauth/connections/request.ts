import { asPerson } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { findClient } from "@/server/auth/oauth/clients";

export interface ConsentRequest {
  client_name: string;
  /** The person's own agents. */
  agents: { name: string; read_fleet: boolean }[];
}

/** What the consent page asks about. */
export async function describeRequest(ctx: Context, clientId: string): Promise<ConsentRequest> {
  const { userId } = asPerson(ctx.actor);
  const { name } = await findClient(ctx.db, clientId);
  const agents = await ctx.db.agent.findMany({
    where: { owner_id: userId },
    select: { name: true, read_fleet: true },
    orderBy: { name: "asc" },
  });
  return { client_name: name, agents };
}
