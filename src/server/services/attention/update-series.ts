import type { Watch } from "@/core/series/watch";
import type { Transaction } from "@/server/platform/database";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { saveSeries } from "@/server/platform/sql/series-tracking";
import type { Backend } from "@/server/services/runtime";
import { learnedBy, watchOf } from "@/server/services/series/watched";
import { recordChanges } from "./record";

/** Lets something other than a report act on these series, which must have been read in this transaction. */
export async function updateSeries(
  backend: Backend,
  tx: Transaction,
  rows: Series[],
  act: (watch: Watch, now: number) => void,
): Promise<void> {
  const now = backend.clock.now();
  const series = rows.map((row) => ({ row, watch: watchOf(row) }));
  for (const { watch } of series) act(watch, +now);

  await saveSeries(
    tx.sql,
    series.map(({ row, watch }) => {
      const { archived, schedule, rules } = watch.series;
      return {
        ...row,
        ...learnedBy(watch),
        archived,
        schedule: Object.keys(schedule).length > 0 ? JSON.stringify(schedule) : null,
        rules: rules.length > 0 ? JSON.stringify(rules) : null,
      };
    }),
  );
  await recordChanges(
    backend,
    tx,
    series.map(({ watch }) => watch),
    now,
  );
}
