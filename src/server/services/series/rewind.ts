import { spanOf } from "@/core/report/period";
import { reachOf } from "@/core/series/periods";
import type { Transaction } from "@/server/platform/db/database";
import type { Report, Series } from "@/server/platform/generated/sqlite/client";
import { updateSeries } from "@/server/services/attention/update-series";
import type { CommitContext } from "@/server/services/commit-context";
import { loadCurrentReport } from "./current-report";

/** Only the last few periods can reach furthest. */
const PERIODS_COMPARED = 50;

/** Tells a series that a person has deleted one of its reports in this transaction. `before` is the series until then. */
export async function rewindSeries(
  ctx: CommitContext,
  tx: Transaction,
  before: Pick<Series, "id" | "latest_seq">,
  deleted: Pick<Report, "id" | "seq">,
): Promise<void> {
  const series = await tx.series.findUniqueOrThrow({ where: { id: before.id } });
  const wasCurrent = before.latest_seq === deleted.seq;
  const last = await tx.seriesPoint.findUnique({
    where: { report_seq: series.latest_seq ?? 0 },
    select: { at: true, period: true },
  });
  const current = wasCurrent ? await loadCurrentReport(ctx, tx, series) : null;
  const periodsReach = await findPeriodsReach(tx, series.id, +ctx.clock.now());

  await updateSeries(ctx, tx, [series], (monitor, now) => {
    monitor.series.state.periodsReach = periodsReach;
    monitor.items.forgetReport(deleted.id);
    if (wasCurrent) monitor.rewind(last && { ...last, at: +last.at }, now);
    if (current && !series.archived) monitor.recheck(current);
  });
}

async function findPeriodsReach(tx: Transaction, series_id: string, now: number): Promise<number | undefined> {
  const points = await tx.seriesPoint.findMany({
    where: { series_id, period: { not: null } },
    select: { report: { select: { period_start: true, period_end: true, created_at: true } } },
    orderBy: { at: "desc" },
    take: PERIODS_COMPARED,
  });
  const reaches = points.flatMap(({ report }) => reachOf(spanOf(report), Math.min(+report.created_at, now)) ?? []);
  return reaches.length > 0 ? Math.max(...reaches) : undefined;
}
