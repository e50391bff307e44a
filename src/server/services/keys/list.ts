import { z } from "zod";
import type { Queries } from "@/server/platform/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";

export const keySchema = z
  .object({
    id: z.string(),
    prefix: z.string().describe("The key's first characters."),
    label: z.string().nullable(),
    read_only: z.boolean(),
    created_at: z.string(),
    last_used_at: z.string().nullable().describe("To within a minute."),
  })
  .meta({ id: "Key" });
export type KeyList = { keys: z.infer<typeof keySchema>[] };

export async function listKeys(db: Queries, where: Prisma.KeyWhereInput): Promise<KeyList> {
  const keys = await db.key.findMany({ where, orderBy: { created_at: "asc" } });
  return {
    keys: keys.map(({ id, prefix, label, read_only, created_at, last_used_at }) => ({
      id,
      prefix,
      label,
      read_only,
      created_at: created_at.toISOString(),
      last_used_at: last_used_at?.toISOString() ?? null,
    })),
  };
}
