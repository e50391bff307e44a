import { z } from "zod";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { tallyByAgent, totalOf } from "./tally";

export const tallySchema = z.object({
  reports: z.number(),
  bytes: z.number().describe("Of their payloads."),
});

export const storageSchema = tallySchema.extend({
  agents: z
    .array(tallySchema.extend({ name: z.string() }))
    .describe("Those that have reports, largest first."),
});

export async function getStorage(ctx: Context): Promise<z.infer<typeof storageSchema>> {
  assertAdminMayRead(ctx.actor);
  const tallies = await tallyByAgent(ctx.db);
  const agents = [...tallies].map(([name, tally]) => ({ name, ...tally })).sort((a, b) => b.bytes - a.bytes);
  return { ...totalOf(tallies), agents };
}
