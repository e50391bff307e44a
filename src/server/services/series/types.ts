import { visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";

const MOST_TYPES = 1000;

/** The types that have an active series, the most widely filed first. */
export async function listSeriesTypes(
  ctx: Context,
): Promise<{ types: { report_type: string; series_count: number }[] }> {
  const groups = await ctx.db.series.groupBy({
    by: "report_type",
    where: { agent: visibleAgents(ctx.actor), archived: false, latest_seq: { not: null } },
    _count: true,
    orderBy: [{ _count: { report_type: "desc" } }, { report_type: "asc" }],
    take: MOST_TYPES,
  });
  return { types: groups.map(({ report_type, _count }) => ({ report_type, series_count: _count })) };
}
