import { METRICS_PER_SERIES } from "@/core/fields/metric";
import { readTypeFilter } from "@/core/report/filters";
import { isVisible } from "@/server/access/access";
import type { Context } from "@/server/services/context";
import { cursorFormat, cutPage, textPart } from "@/server/services/cursor";
import { describeSeries, viewerOf, type SeriesInfo } from "./describe";
import { selectSeriesPage } from "./sql/lists";

/** Agent, type and subject. */
const seriesCursor = cursorFormat(textPart, textPart, textPart);

export interface SeriesFilters {
  agent_name?: string;
  report_type?: string;
  subject?: string;
  archived?: boolean;
  limit: number;
  cursor?: string;
}

/** In order of agent, type and subject. */
export async function listSeries(
  ctx: Context,
  { agent_name, report_type, subject, archived, limit, cursor }: SeriesFilters,
): Promise<{ series: SeriesInfo[]; next_cursor: string | null }> {
  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  const agents = agent_name
    ? [agent_name].filter((each) => isVisible(visible, each))
    : visible && [...visible];
  const type = readTypeFilter(report_type);
  const after = seriesCursor.read(cursor);
  if (agents?.length === 0) return { series: [], next_cursor: null };

  const found = await selectSeriesPage(ctx.db.sql, {
    viewer: viewerOf(ctx),
    agents,
    type,
    subject,
    archived,
    after,
    limit: limit + 1,
  });
  const { page, next_cursor } = cutPage(found, limit, (last) =>
    seriesCursor.write(last.agent_name, last.report_type, last.subject),
  );
  return {
    series: await describeSeries(ctx, page, METRICS_PER_SERIES),
    next_cursor,
  };
}
