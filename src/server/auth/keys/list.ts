import { z } from "zod";
import type { Queries } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { filesOnly } from "./verify";

export const keySchema = z
  .object({
    id: z.string(),
    prefix: z.string().describe("The key's first characters."),
    label: z.string().nullable(),
    read_only: z.boolean(),
    files_only: z
      .boolean()
      .describe(
        "An agent's key stops reading once its maker no longer manages the agent, or reports a takeover.",
      ),
    created_at: z.string(),
    last_used_at: z.string().nullable().describe("To within a minute."),
    first_report_id: z.string().nullable().describe("The first report known to have been filed with it."),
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
    keys: keys.map((key) => ({
      id: key.id,
      prefix: key.prefix,
      label: key.label,
      read_only: key.read_only,
      files_only: filesOnly(key),
      created_at: key.created_at.toISOString(),
      last_used_at: key.last_used_at?.toISOString() ?? null,
      first_report_id: key.first_report_id,
    })),
  };
}
