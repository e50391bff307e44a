import { setImmediate as otherWork } from "node:timers/promises";
import { z } from "zod";
import { readTimeFilter } from "@/core/report/filters";
import { TrendBuilder, type BuiltLine } from "@/core/trends/build-trend";
import { trendLineSchema, type TrendLine } from "@/core/trends/trend";
import { selectPoints, selectReportIds, type PointPosition } from "./sql/points";
import type { Context } from "@/server/services/context";
import { findVisibleSeries } from "./find";
import { metricsOfPoints } from "./points-metrics";

const POINTS_A_READ = 500;
const POINTS_AN_ANSWER = 12_000;

export const trendSchema = z.object({
  metrics: z.array(trendLineSchema),
  by_day: z
    .boolean()
    .describe("Whether its periods are dates, so that each `at` names a day in UTC and not a moment."),
});
export type Trend = z.infer<typeof trendSchema>;

export interface TrendRequest {
  id: string;
  metric?: string;
  since?: string;
  points: number;
}

export async function getTrend(ctx: Context, { id, metric, since, points }: TrendRequest): Promise<Trend> {
  await findVisibleSeries(ctx, id);
  const range = {
    series_id: id,
    since: readTimeFilter("since", since),
    limit: POINTS_A_READ,
  };
  const builder = new TrendBuilder({ pointsPerLine: points, points: POINTS_AN_ANSWER }, metric || undefined);

  let by_day: boolean | undefined;
  let before: PointPosition | undefined;
  do {
    if (before) await otherWork();
    const page = await selectPoints(ctx.db.sql, { before, ...range });
    const metrics = await metricsOfPoints(ctx, page);
    for (const [index, point] of page.entries()) {
      builder.add({ ...point, metrics: metrics[index] ?? [] });
      by_day ??= point.period !== null && !point.period.includes("T");
    }
    before = page[POINTS_A_READ - 1];
  } while (before);
  return { metrics: await withReportIds(ctx, builder.lines()), by_day: by_day ?? false };
}

async function withReportIds(ctx: Context, lines: BuiltLine[]): Promise<TrendLine[]> {
  const times = new Map(
    lines.flatMap(({ points }) => points.map(({ report_seq, at }) => [report_seq, at] as const)),
  );
  const rows = await selectReportIds(ctx.db.sql, [...times.keys()]);
  const reports = new Map(
    rows.map(({ seq, id }) => [seq, { id, at: (times.get(seq) as Date).toISOString() }]),
  );

  return lines.map(({ field, label, unit, points, thinned }) => ({
    field,
    label,
    unit,
    // A report may have been deleted since its point was read.
    points: points.flatMap(({ report_seq, value }) => {
      const report = reports.get(report_seq);
      return report ? { at: report.at, value, report_id: report.id } : [];
    }),
    thinned,
  }));
}
