import { setImmediate as otherWork } from "node:timers/promises";
import { z } from "zod";
import { readDateArgument } from "@/core/report/period";
import { TrendBuilder } from "@/core/trends/build-trend";
import { trendLineSchema } from "@/core/trends/trend";
import { labelOf } from "@/core/values/label";
import { selectPointsWithIds, type Place } from "@/server/platform/sql/series-points";
import type { Context } from "@/server/services/context";
import { findVisibleSeries } from "./find";
import { metricsIn } from "./history";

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
  const stretch = {
    series_id: id,
    since: since ? new Date(readDateArgument("since", since)) : undefined,
    limit: POINTS_A_READ,
  };
  const builder = new TrendBuilder({ pointsPerLine: points, points: POINTS_AN_ANSWER });
  // A caller may know the metric by its key in the payload.
  const wanted = metric ? [metric, labelOf(metric)].map((label) => label.toLowerCase()) : null;

  let by_day: boolean | undefined;
  let before: Place | undefined;
  do {
    if (before) await otherWork();
    const page = await selectPointsWithIds(ctx.db.sql, { ...stretch, before });
    for (const point of page) {
      const metrics = metricsIn(point).filter(({ label }) => wanted?.includes(label.toLowerCase()) ?? true);
      builder.add({ report_id: point.report_id, at: point.at.toISOString(), period: point.period, metrics });
      by_day ??= point.period !== null && !point.period.includes("T");
    }
    before = page[POINTS_A_READ - 1];
  } while (before);
  return { metrics: builder.lines(), by_day: by_day ?? false };
}
