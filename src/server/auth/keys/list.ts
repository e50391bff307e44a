import { z } from "zod";
import { stillManages } from "@/server/access/policy";
import type { Queries } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";

export const keySchema = z
  .object({
    id: z.string(),
    prefix: z.string().describe("The key's first characters."),
    label: z.string().nullable(),
    read_only: z.boolean(),
    files_only: z
      .boolean()
      .describe("An agent's key stops reading once its maker no longer manages the agent."),
    created_at: z.string(),
    last_used_at: z.string().nullable().describe("To within a minute."),
  })
  .meta({ id: "Key" });
export type KeyList = { keys: z.infer<typeof keySchema>[] };

export async function listKeys(db: Queries, where: Prisma.KeyWhereInput): Promise<KeyList> {
  const keys = await db.key.findMany({
    where,
    include: { agent: true, user: true },
    orderBy: { created_at: "asc" },
  });
  return {
    keys: keys.map(({ id, prefix, label, read_only, created_at, last_used_at, agent, user }) => ({
      id,
      prefix,
      label,
      read_only,
      files_only: agent !== null && !stillManages(user, agent),
      created_at: created_at.toISOString(),
      last_used_at: last_used_at?.toISOString() ?? null,
    })),
  };
}
