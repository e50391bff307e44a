import type { Transaction } from "@/server/platform/database";
import { updateSeries } from "@/server/services/attention/update-series";
import type { Backend } from "@/server/services/runtime";

/** Tells a series that its latest report has been removed in this transaction. */
export async function rewindSeries(backend: Backend, tx: Transaction, id: string): Promise<void> {
  const series = await tx.series.findUniqueOrThrow({ where: { id } });
  const last = await tx.seriesPoint.findUnique({
    where: { report_seq: series.latest_seq ?? 0 },
    select: { at: true, period: true },
  });
  await updateSeries(backend, tx, [series], (watch) => watch.rewind(last && { ...last, at: +last.at }));
}
