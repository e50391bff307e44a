import { z } from "zod";
import { anyJson } from "@/core/json/schema";
import type { Json } from "@/core/json/value";
import { readTimeFilter } from "@/core/report/filters";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { cutPage, seqCursor } from "@/server/services/cursor";

export const auditPageSchema = z.object({
  entries: z.array(
    z.object({
      id: z.number(),
      at: z.string(),
      actor: z.string(),
      action: z.string(),
      target: z.string(),
      detail: anyJson,
    }),
  ),
  next_cursor: z.string().nullable(),
});

interface AuditFilters {
  action?: string;
  actor?: string;
  target?: string;
  since?: string;
  until?: string;
  limit: number;
  cursor?: string;
}

export async function listAuditEntries(
  ctx: Context,
  filters: AuditFilters,
): Promise<z.infer<typeof auditPageSchema>> {
  assertAdminMayRead(ctx.actor);
  const { action, actor, target, since, until, limit, cursor } = filters;
  const found = await ctx.db.auditEntry.findMany({
    where: {
      id: { lt: seqCursor.read(cursor)?.[0] },
      at: {
        gte: readTimeFilter("since", since),
        lt: readTimeFilter("until", until),
      },
      action: { startsWith: action?.toLowerCase() },
      actor: ctx.db.containing(actor),
      // Reports and series are logged under their ids, with their agent in the detail.
      OR: target
        ? [
            { target: ctx.db.containing(target) },
            { detail: { contains: `"agent_name":"${target.toLowerCase()}` } },
          ]
        : undefined,
    },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const { page, next_cursor } = cutPage(found, limit, (last) => seqCursor.write(last.id));
  const entries = page.map((entry) => ({
    ...entry,
    at: entry.at.toISOString(),
    detail: JSON.parse(entry.detail) as Json,
  }));
  return { entries, next_cursor };
}
