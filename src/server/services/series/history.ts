import { sparksOf, type Spark } from "@/core/trends/sparks";
import { selectPoints, type PointPosition, type PointRow } from "./sql/points";
import type { Context } from "@/server/services/context";
import { metricsOfPoints } from "./points-metrics";

const SPARK_LENGTH = 16;
/** Bounds the work for a series that corrects each period many times. */
const MOST_PAGES = 8;

/** The last few values of a series' first metrics: up to its latest report, or up to the one given. */
export async function loadSparks(
  ctx: Context,
  series_id: string,
  most: number,
  upTo?: PointPosition,
): Promise<Spark[]> {
  const history: PointRow[] = [];
  let before = upTo && { at: upTo.at, report_seq: upTo.report_seq + 1 };
  let exceptPeriod: string | null = null;

  for (let page = 0; page < MOST_PAGES && history.length < SPARK_LENGTH; page++) {
    const points: PointRow[] = await selectPoints(ctx.db.sql, {
      series_id,
      before,
      exceptPeriod,
      limit: SPARK_LENGTH,
    });
    for (const point of points) {
      const wasCorrected = point.period !== null && history.some(({ period }) => period === point.period);
      if (!wasCorrected) history.push(point);
    }
    if (points.length < SPARK_LENGTH) break;
    before = points.at(-1);
    exceptPeriod = points.at(-1)?.period ?? null;
  }
  return sparksOf(await metricsOfPoints(ctx, history.slice(0, SPARK_LENGTH)), most);
}
