import { z } from "zod";
import { asPerson } from "@/server/access/policy";
import { findClient, isSameApp, nameOfClient, publisherOf } from "@/server/auth/oauth/clients";
import type { Context } from "@/server/services/context";

export const consentRequestSchema = z.object({
  client_name: z.string(),
  publisher: z.string().nullable().describe("The host that its metadata document came from."),
  agents: z.array(z.object({ name: z.string(), read_fleet: z.boolean() })).describe("The person's own."),
  connected_as: z
    .array(z.string().nullable())
    .describe("The agents that the person has connected this app as, newest first. Null is the person."),
});
export type ConsentRequest = z.infer<typeof consentRequestSchema>;

/** What the consent page asks about. */
export async function describeRequest(ctx: Context, clientId: string): Promise<ConsentRequest> {
  const { userId } = asPerson(ctx.actor);
  const client = await findClient(ctx.db, clientId);
  const agents = await ctx.db.agent.findMany({
    where: { owner_id: userId },
    select: { name: true, read_fleet: true },
    orderBy: { name: "asc" },
  });
  const connections = await ctx.db.connection.findMany({
    where: { user_id: userId },
    include: { client: true },
    orderBy: { created_at: "desc" },
  });
  return {
    client_name: nameOfClient(client),
    publisher: publisherOf(client),
    agents,
    connected_as: connections.filter((each) => isSameApp(each.client, client)).map((each) => each.agent_name),
  };
}
