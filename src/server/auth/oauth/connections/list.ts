import { z } from "zod";
import { asPerson } from "@/server/access/policy";
import { nameOfClient, returnAddressesOf } from "@/server/auth/oauth/clients";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";

export const connectionsSchema = z.object({
  connections: z.array(
    z.object({
      id: z.string(),
      client_name: z.string().describe("As the client gave it."),
      client_hosts: z.array(z.string()).describe("Where it can be sent access, which it cannot make up."),
      agent_name: z.string().nullable().describe("Null if it reads as the person who connected it."),
      connected_by: z.string().describe("An email."),
      files_only: z.boolean().describe("It stops reading once whoever connected it reports a takeover."),
      created_at: z.string(),
      last_used_at: z.string().nullable().describe("To within a minute."),
    }),
  ),
});
type Connections = z.infer<typeof connectionsSchema>;

export async function listConnections(ctx: Context, name: string): Promise<Connections> {
  await findManagedAgent(ctx, name);
  return listWhere(ctx, { agent_name: name });
}

/** All that the caller has connected: as themselves, and as agents. */
export function listOwnConnections(ctx: Context): Promise<Connections> {
  return listWhere(ctx, { user_id: asPerson(ctx.actor).userId });
}

async function listWhere({ db }: Context, where: Prisma.ConnectionWhereInput): Promise<Connections> {
  const found = await db.connection.findMany({
    where,
    include: { client: true, user: true },
    orderBy: { created_at: "asc" },
  });
  return {
    connections: found.map(({ id, client, agent_name, user, files_only, created_at, last_used_at }) => ({
      id,
      client_name: nameOfClient(client),
      client_hosts: returnAddressesOf(client),
      agent_name,
      connected_by: user.email,
      files_only,
      created_at: created_at.toISOString(),
      last_used_at: last_used_at?.toISOString() ?? null,
    })),
  };
}
