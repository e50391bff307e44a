import { z } from "zod";
import { nameOfClient } from "@/server/auth/oauth/clients";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";

export const connectionsSchema = z.object({
  connections: z.array(
    z.object({
      id: z.string(),
      client_name: z.string().describe("As the client gave it."),
      connected_by: z.string().describe("An email."),
      files_only: z.boolean().describe("It stops reading once whoever connected it reports a takeover."),
      created_at: z.string(),
      last_used_at: z.string().nullable().describe("To within a minute."),
    }),
  ),
});

export async function listConnections(
  ctx: Context,
  name: string,
): Promise<z.infer<typeof connectionsSchema>> {
  await findManagedAgent(ctx, name);
  const found = await ctx.db.connection.findMany({
    where: { agent_name: name },
    include: { client: true, user: true },
    orderBy: { created_at: "asc" },
  });
  return {
    connections: found.map(({ id, client, user, files_only, created_at, last_used_at }) => ({
      id,
      client_name: nameOfClient(client),
      connected_by: user.email,
      files_only,
      created_at: created_at.toISOString(),
      last_used_at: last_used_at?.toISOString() ?? null,
    })),
  };
}
