import { z } from "zod";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";

export const tallySchema = z.object({
  reports: z.number(),
  bytes: z.number().describe("Of their payloads."),
});

export type Tally = z.infer<typeof tallySchema>;

export const storageSchema = tallySchema.extend({
  agents: z
    .array(tallySchema.extend({ name: z.string() }))
    .describe("Those that have reports, largest first."),
});

export async function getStorage(ctx: Context): Promise<z.infer<typeof storageSchema>> {
  assertAdminMayRead(ctx.actor);
  const usage = await ctx.db.agentUsage.findMany({
    where: { reports: { gt: 0 } },
    orderBy: [{ bytes: "desc" }, { agent_name: "asc" }],
  });
  return {
    reports: usage.reduce((sum, { reports }) => sum + reports, 0),
    bytes: usage.reduce((sum, { bytes }) => sum + bytes, 0),
    agents: usage.map(({ agent_name: name, reports, bytes }) => ({ name, reports, bytes })),
  };
}
