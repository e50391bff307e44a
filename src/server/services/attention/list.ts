import { z } from "zod";
import { type Item, itemSchema } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { isAdmin, manages, visibleAgents } from "@/server/access/policy";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import { findVisibleAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { seqCursor } from "@/server/services/cursor";
import { withQuestions } from "@/server/services/questions/describe";
import { mayReplyAmong } from "@/server/services/replies/may-reply";
import { findVisibleReport } from "@/server/services/reports/find";
import { monitorOf } from "@/server/services/series/monitor";
import { contentOf, itemOf } from "./describe";
import type { ItemRow } from "./sql";

export const ITEM_STATES = ["open", "snoozed", "closed"] as const;

export const itemPageSchema = z.object({
  items: z.array(
    itemSchema.extend({
      other_reports: z
        .array(z.object({ id: z.string(), title: z.string(), created_at: z.string() }))
        .describe("For `flagged`: up to nine more of the reports that it stands for, newest first."),
      can_manage: z.boolean(),
      can_reply: z.boolean().describe("For `question`: whether the caller may answer it."),
      cursor: z.string(),
    }),
  ),
  next_cursor: z.string().nullable(),
  total: z.number().describe("How many match, on all pages. It counts no further than 1,000."),
});
export type ItemPage = z.infer<typeof itemPageSchema>;

interface Filters {
  state: (typeof ITEM_STATES)[number];
  agent_name?: string;
  kind?: AttentionKind;
  report_id?: string;
  limit: number;
  cursor?: string;
}

const COUNTED = 1000;

/** Newest first. */
export async function listItems(
  ctx: Context,
  { state, agent_name, kind, report_id, limit, cursor }: Filters,
): Promise<ItemPage> {
  const below = seqCursor.read(cursor)?.[0];
  if (agent_name !== undefined) await findVisibleAgent(ctx, agent_name);

  const agent = isAdmin(ctx.actor) ? undefined : visibleAgents(ctx.actor);
  const about = report_id === undefined ? [] : [await aboutReport(ctx, report_id)];
  const where = { ...inState(state, ctx.clock.now()), agent_name, kind, agent, AND: about };
  const rows = await ctx.db.attentionItem.findMany({
    where: { ...where, seq: { lt: below } },
    include: { agent: { select: { owner_id: true } } },
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const otherReportsOf = await loadOtherReports(ctx, rows);
  const asking = rows.flatMap((row) => (row.kind === "question" ? row.agent_name : []));
  const mayReplyTo = await mayReplyAmong(ctx, asking);
  const listed = rows.slice(0, limit).map((row) => ({
    ...itemOf(row),
    other_reports: otherReportsOf(row),
    can_manage: manages(ctx.actor, row.agent),
    can_reply: row.kind === "question" && mayReplyTo.has(row.agent_name),
    cursor: seqCursor.write(row.seq),
  }));
  const items = await withQuestions(ctx, listed);

  await refreshSilences(ctx, items);

  const hasMore = rows.length > limit;
  const total =
    hasMore || cursor !== undefined
      ? await ctx.db.attentionItem.count({ where, take: COUNTED })
      : items.length;
  return { items, next_cursor: hasMore ? (items.at(-1)?.cursor ?? null) : null, total };
}

/** An item keeps only its other reports' ids, so that a deleted report's title is gone from it at once. */
async function loadOtherReports(
  { db }: Context,
  rows: ItemRow[],
): Promise<(row: ItemRow) => ItemPage["items"][number]["other_reports"]> {
  const idsOf = (row: ItemRow): string[] => contentOf(row).report_ids.filter((id) => id !== row.report_id);
  const ids = rows.flatMap(idsOf);
  const select = { id: true, title: true, created_at: true };
  const reports = ids.length > 0 ? await db.report.findMany({ where: { id: { in: ids } }, select }) : [];
  const byId = new Map(
    reports.map((each) => [each.id, { ...each, created_at: each.created_at.toISOString() }]),
  );
  return (row) => idsOf(row).flatMap((id) => byId.get(id) ?? []);
}

/** A late item says how long its series has been silent, which grows while the item is open. */
export async function refreshSilences({ db, clock }: Context, items: Item[]): Promise<void> {
  const late = new Map(
    items.flatMap((item) => (item.kind === "late" && !item.closed_at ? [[item.series_id, item]] : [])),
  );
  if (late.size === 0) return;
  for (const series of await db.series.findMany({ where: { id: { in: [...late.keys()] } } })) {
    const item = late.get(series.id);
    if (item) item.message = monitorOf(series).lateness.message(+clock.now());
  }
}

/** The items that show a report or list it. For its series' current report, that is all of the series' items. */
async function aboutReport(ctx: Context, id: string): Promise<Prisma.AttentionItemWhereInput> {
  const { seq } = await findVisibleReport(ctx, id);
  const select = { series: { select: { id: true, latest_seq: true } } };
  const { series } = (await ctx.db.seriesPoint.findUnique({ where: { report_seq: seq }, select })) ?? {};
  if (!series) return { report_id: id };
  if (series.latest_seq === seq) return { series_id: series.id };
  return { series_id: series.id, OR: [{ report_id: id }, { report_ids: { contains: id } }] };
}

export function inState(state: Filters["state"], now: Date): Prisma.AttentionItemWhereInput {
  if (state === "closed") return { closed_at: { not: null } };
  if (state === "snoozed") return { closed_at: null, snoozed_until: { gt: now } };
  return { closed_at: null, OR: [{ snoozed_until: null }, { snoozed_until: { lte: now } }] };
}
