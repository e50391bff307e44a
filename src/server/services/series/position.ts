import { z } from "zod";
import { sparkSchema } from "@/core/trends/sparks";
import { selectPointReports } from "./sql/points";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { loadSparks } from "./history";
import { entryOf, seriesEntrySchema } from "./reports";

const MOST_SPARKS = 100;

export const placeSchema = z.object({
  series_id: z.string().nullable().describe("Null for a report that is stored but not tracked."),
  previous: seriesEntrySchema.nullable(),
  next: seriesEntrySchema.nullable(),
  corrects_previous: z.boolean().describe("Whether `previous` covers the same period."),
  corrected_by_next: z.boolean(),
  sparks: z.array(sparkSchema).describe("Its metrics, as they stood with this report."),
});
export type SeriesPosition = z.infer<typeof placeSchema>;

/** Where a report lies in its series. */
export async function getPosition(ctx: Context, id: string): Promise<SeriesPosition> {
  const report = await findVisibleReport(ctx, id);
  const point = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: report.seq },
    omit: { metrics: true },
  });
  const [[previous], [next], sparks] = point
    ? await Promise.all([
        selectPointReports(ctx.db.sql, { series_id: point.series_id, before: point, limit: 1 }),
        selectPointReports(ctx.db.sql, { series_id: point.series_id, after: point, limit: 1 }),
        loadSparks(ctx, point.series_id, MOST_SPARKS, point),
      ])
    : [[], [], []];

  const sharesPeriod = (other: typeof next): boolean =>
    Boolean(other?.period && other.period === point?.period);
  return {
    series_id: point?.series_id ?? null,
    previous: previous ? entryOf(previous) : null,
    next: next ? entryOf(next) : null,
    corrects_previous: sharesPeriod(previous),
    corrected_by_next: sharesPeriod(next),
    sparks,
  };
}
