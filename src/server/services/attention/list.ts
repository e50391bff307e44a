import { z } from "zod";
import { type Item, itemSchema } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { isAdmin, manages, visibleAgents } from "@/server/access/policy";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { findVisibleAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { seqCursor } from "@/server/services/cursor";
import { monitorOf } from "@/server/services/series/monitor";
import { itemOf } from "./describe";

export const ITEM_STATES = ["open", "snoozed", "closed"] as const;

export const itemPageSchema = z.object({
  items: z.array(itemSchema.extend({ can_manage: z.boolean(), cursor: z.string() })),
  next_cursor: z.string().nullable(),
  total: z.number().describe("How many match, on all pages. It counts no further than 1,000."),
});
export type ItemPage = z.infer<typeof itemPageSchema>;

interface Filters {
  state: (typeof ITEM_STATES)[number];
  agent_name?: string;
  kind?: AttentionKind;
  limit: number;
  cursor?: string;
}

const COUNTED = 1000;

/** Newest first. */
export async function listItems(
  ctx: Context,
  { state, agent_name, kind, limit, cursor }: Filters,
): Promise<ItemPage> {
  const below = seqCursor.read(cursor)?.[0];
  if (agent_name !== undefined) await findVisibleAgent(ctx, agent_name);

  const agent = isAdmin(ctx.actor) ? undefined : visibleAgents(ctx.actor);
  const where = { ...inState(state, ctx.clock.now()), agent_name, kind, agent };
  const rows = await ctx.db.attentionItem.findMany({
    where: { ...where, seq: { lt: below } },
    include: { agent: { select: { owner_id: true } } },
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const items = rows.slice(0, limit).map((row) => ({
    ...itemOf(row),
    can_manage: manages(ctx.actor, row.agent),
    cursor: seqCursor.write(row.seq),
  }));

  await refreshSilences(ctx, items);

  const hasMore = rows.length > limit;
  const total =
    hasMore || cursor !== undefined
      ? await ctx.db.attentionItem.count({ where, take: COUNTED })
      : items.length;
  return { items, next_cursor: hasMore ? (items.at(-1)?.cursor ?? null) : null, total };
}

/** A late item says how long its series has been silent, which grows while the item is open. */
async function refreshSilences({ db, clock }: Context, items: Item[]): Promise<void> {
  const late = new Map(
    items.flatMap((item) => (item.kind === "late" && !item.closed_at ? [[item.series_id, item]] : [])),
  );
  if (late.size === 0) return;
  for (const series of await db.series.findMany({ where: { id: { in: [...late.keys()] } } })) {
    const item = late.get(series.id);
    if (item) item.message = monitorOf(series).lateSentence(+clock.now());
  }
}

function inState(state: Filters["state"], now: Date): Prisma.AttentionItemWhereInput {
  if (state === "closed") return { closed_at: { not: null } };
  if (state === "snoozed") return { closed_at: null, snoozed_until: { gt: now } };
  return { closed_at: null, OR: [{ snoozed_until: null }, { snoozed_until: { lte: now } }] };
}
