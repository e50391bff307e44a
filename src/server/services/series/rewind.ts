import type { Transaction } from "@/server/platform/db/database";
import { updateSeries } from "@/server/services/attention/update-series";
import type { CommitContext } from "@/server/services/commit-context";

/** Tells a series that its latest report has been removed in this transaction. */
export async function rewindSeries(ctx: CommitContext, tx: Transaction, id: string): Promise<void> {
  const series = await tx.series.findUniqueOrThrow({ where: { id } });
  const last = await tx.seriesPoint.findUnique({
    where: { report_seq: series.latest_seq ?? 0 },
    select: { at: true, period: true },
  });
  await updateSeries(ctx, tx, [series], (monitor) => monitor.rewind(last && { ...last, at: +last.at }));
}
