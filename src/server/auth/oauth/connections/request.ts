import { z } from "zod";
import { asPerson } from "@/server/access/policy";
import { findClient } from "@/server/auth/oauth/clients";
import type { Context } from "@/server/services/context";

export const consentRequestSchema = z.object({
  client_name: z.string(),
  agents: z.array(z.object({ name: z.string(), read_fleet: z.boolean() })).describe("The person's own."),
});
export type ConsentRequest = z.infer<typeof consentRequestSchema>;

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
