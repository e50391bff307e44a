import { DAY } from "@/core/time";
import type { Context } from "@/server/services/context";
import type { SourceSeries } from "./source";

/** For a series with no known rhythm, which is therefore never late. */
const STALE_AFTER = 7 * DAY;

interface Freshness {
  /** When the newest of their latest reports was filed. */
  filedAt: Date | undefined;
  /** One of them is late. */
  isLate: boolean;
  /** All of them are archived, or have long been quiet. */
  isStale: boolean;
}

export async function freshnessOf({ db, clock }: Context, series: SourceSeries[]): Promise<Freshness> {
  const active = series.filter(({ archived }) => !archived);
  const [reports, lateItems] = await Promise.all([
    db.report.findMany({
      where: { seq: { in: series.flatMap(({ latest_seq }) => latest_seq ?? []) } },
      select: { seq: true, created_at: true },
      orderBy: { seq: "desc" },
    }),
    // Dismissing a late item quiets the alert, but makes the number no fresher.
    db.attentionItem.findMany({
      where: {
        series_id: { in: active.map(({ id }) => id) },
        kind: "late",
        OR: [{ closed_at: null }, { resolution: "dismissed" }],
      },
      select: { series_id: true, opened_at: true, closed_at: true },
    }),
  ]);
  const timeOfReport = new Map(reports.map(({ seq, created_at }) => [seq, +created_at]));
  const timeOfSeries = new Map(series.map(({ id, latest_seq }) => [id, timeOfReport.get(latest_seq ?? 0)]));
  const lastFiled = (id: string): number => timeOfSeries.get(id) ?? 0;

  return {
    filedAt: reports[0]?.created_at,
    isLate: lateItems.some((item) => !item.closed_at || +item.opened_at > lastFiled(item.series_id)),
    isStale: active.every(
      ({ id, expected_at }) => !expected_at && +clock.now() - lastFiled(id) > STALE_AFTER,
    ),
  };
}
