import type { SeriesMonitor } from "@/core/series/monitor";
import type { Transaction } from "@/server/platform/db/database";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { CommitContext } from "@/server/services/commit-context";
import { stateColumns, monitorOf } from "@/server/services/series/monitor";
import { saveSeries } from "@/server/services/series/sql/tracking";
import { upgradeSeries } from "@/server/services/series/upgrade";
import { recordChanges } from "./record";

/**
 * Lets something other than a report act on these series, which must have been read in this transaction.
 * `heartbeat` is when the server last read its clock, for a series that must undo a jump of it.
 */
export async function updateSeries(
  ctx: CommitContext,
  tx: Transaction,
  rows: Series[],
  act: (monitor: SeriesMonitor, now: number) => void,
  heartbeat: Date | null = null,
): Promise<void> {
  const now = ctx.clock.now();
  await upgradeSeries(ctx, tx, rows);
  const series = rows.map((row) => ({ row, monitor: monitorOf(row) }));
  for (const { monitor } of series) {
    monitor.correctClock(+now, +(heartbeat ?? now));
    act(monitor, +now);
  }

  await saveSeries(
    tx.sql,
    series.map(({ row, monitor }) => {
      const { archived, schedule } = monitor.series;
      return {
        ...row,
        ...stateColumns(monitor),
        archived,
        schedule: Object.keys(schedule).length > 0 ? JSON.stringify(schedule) : null,
      };
    }),
  );
  await recordChanges(
    ctx,
    tx,
    series.map(({ monitor }) => monitor),
    now,
  );
}
