import { z } from "zod";
import { type Period, spanOf } from "@/core/report/period";
import { DAY, WEEK } from "@/core/time";
import { sparkSchema } from "@/core/trends/sparks";
import type { SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { loadSparks } from "./history";
import { entryOf, type SeriesEntry, seriesEntrySchema } from "./reports";
import { selectPointReports } from "./sql/points";

const MOST_SPARKS = 100;

export const positionSchema = z.object({
  series_id: z.string().nullable().describe("Null for a report that is stored but not tracked."),
  previous: seriesEntrySchema.nullable(),
  next: seriesEntrySchema.nullable(),
  corrects_previous: z.boolean().describe("Whether `previous` covers the same period."),
  corrected_by_next: z.boolean(),
  corrects: seriesEntrySchema.nullable().describe("The report that this one replaced, wherever it lies."),
  corrected_by: seriesEntrySchema.nullable().describe("The newest report that replaces this one."),
  sparks: z.array(sparkSchema).describe("Its metrics, as they stood with this report."),
});
export type SeriesPosition = z.infer<typeof positionSchema>;

/** Where a report lies in its series. */
export async function getPosition(ctx: Context, id: string): Promise<SeriesPosition> {
  const report = await findVisibleReport(ctx, id);
  const point = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: report.seq },
    omit: { metrics: true },
  });
  const [[previous], [next], sparks, versions] = point
    ? await Promise.all([
        selectPointReports(ctx.db.sql, { series_id: point.series_id, before: point, limit: 1 }),
        selectPointReports(ctx.db.sql, { series_id: point.series_id, after: point, limit: 1 }),
        loadSparks(ctx, point.series_id, MOST_SPARKS, point),
        findVersions(ctx, point, report),
      ])
    : [[], [], [], { corrects: null, corrected_by: null }];

  const sharesPeriod = (other: typeof next): boolean =>
    Boolean(other?.period && other.period === point?.period);
  return {
    series_id: point?.series_id ?? null,
    previous: previous ? entryOf(previous) : null,
    next: next ? entryOf(next) : null,
    corrects_previous: sharesPeriod(previous),
    corrected_by_next: sharesPeriod(next),
    ...versions,
    sparks,
  };
}

/** Other reports may lie between two versions of one. The bounds are those within which a correction is found at filing. */
async function findVersions(
  { db }: Context,
  { series_id, period, at, report_seq }: Omit<SeriesPoint, "metrics">,
  report: Period,
): Promise<Pick<SeriesPosition, "corrects" | "corrected_by">> {
  const span = spanOf(report);
  if (period === null || !span) return { corrects: null, corrected_by: null };
  const near = {
    gte: new Date(Math.min(span.first, +at) - WEEK),
    lte: new Date(Math.max(span.last, +at) + DAY),
  };
  async function newest(filed: { lt: number } | { gt: number }): Promise<SeriesEntry | null> {
    const found = await db.seriesPoint.findFirst({
      where: { series_id, period, at: near, report_seq: filed },
      select: {
        report: { select: { id: true, title: true, period_start: true, period_end: true, created_at: true } },
      },
      orderBy: [{ at: "desc" }, { report_seq: "desc" }],
    });
    return found && entryOf(found.report);
  }
  return { corrects: await newest({ lt: report_seq }), corrected_by: await newest({ gt: report_seq }) };
}
