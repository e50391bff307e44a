import { rowKeysOf, type RowKeys } from "@/core/rows/series-key";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { monitorOf } from "@/server/services/series/monitor";

export function rowKeysOfSeries(series: Series): RowKeys {
  return rowKeysOf(monitorOf(series).series.state);
}

/** The keys of a report's series, or none if it is in no series. */
export async function rowKeysOfReport({ db }: Platform, report_seq: number): Promise<RowKeys> {
  const point = await db.seriesPoint.findUnique({ where: { report_seq }, select: { series: true } });
  return point ? rowKeysOfSeries(point.series) : new Map();
}
