import { spanOf } from "@/core/report/period";
import { reachOf } from "@/core/series/periods";
import type { Transaction } from "@/server/platform/db/database";
import type { Report, Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { updateSeries } from "@/server/services/attention/update-series";
import type { CommitContext } from "@/server/services/commit-context";
import { type CurrentReportOf, loadCurrentReport, preloadReport } from "./current-report";
import { selectSeriesEndingAt, selectSuccessor } from "./sql/tracking";

/** Only the last few periods can reach furthest. */
const PERIODS_COMPARED = 50;

/** Reads the report that will become its series' current one when this one is deleted, if any will. */
export async function preloadSuccessor(platform: Platform, seq: number): Promise<CurrentReportOf> {
  const [series] = await selectSeriesEndingAt(platform.db.sql, [seq]);
  if (!series) return (row) => loadCurrentReport(platform, row);
  const latest_seq = await selectSuccessor(platform.db.sql, series.id, seq, platform.clock.now());
  return preloadReport(platform, { ...series, latest_seq });
}

/** Tells a series that a person has deleted one of its reports in this transaction. `before` is the series until then. */
export async function rewindSeries(
  ctx: CommitContext,
  tx: Transaction,
  before: Pick<Series, "id" | "latest_seq">,
  deleted: Pick<Report, "id" | "seq">,
  currentReportOf: CurrentReportOf,
): Promise<void> {
  const series = await tx.series.findUniqueOrThrow({ where: { id: before.id } });
  const wasCurrent = before.latest_seq === deleted.seq;
  const last = await tx.seriesPoint.findUnique({
    where: { report_seq: series.latest_seq ?? 0 },
    select: { at: true, period: true },
  });
  const current = wasCurrent ? await currentReportOf(series) : null;
  const periodsReach = await findPeriodsReach(tx, series.id, +ctx.clock.now());

  await updateSeries(ctx, tx, [series], (monitor, now) => {
    monitor.series.state.periodsReach = periodsReach;
    monitor.items.forgetReport(deleted.id);
    if (wasCurrent) monitor.rewind(last && { ...last, at: +last.at }, now);
    if (current && !series.archived) monitor.recheck(current);
  });
}

async function findPeriodsReach(
  tx: Transaction,
  series_id: string,
  now: number,
): Promise<number | undefined> {
  const points = await tx.seriesPoint.findMany({
    where: { series_id, period: { not: null } },
    select: { report: { select: { period_start: true, period_end: true, created_at: true } } },
    orderBy: { at: "desc" },
    take: PERIODS_COMPARED,
  });
  const reaches = points.flatMap(
    ({ report }) => reachOf(spanOf(report), Math.min(+report.created_at, now)) ?? [],
  );
  return reaches.length > 0 ? Math.max(...reaches) : undefined;
}
