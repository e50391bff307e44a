import type { RowKeys } from "@/core/rows/series-key";
import type { Transaction } from "@/server/platform/db/database";
import type { RowChunk } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { selectSeries } from "@/server/services/series/sql/tracking";
import { inRuns } from "@/server/services/workload/in-runs";
import { DERIVING_COST, runTask } from "@/server/services/workload/run";
import { skippingCostly } from "@/server/services/workload/skip-costly";
import { rowKeysOfSeries } from "./keys";
import { replaceChunks, saveProgress, selectProgress, selectReportsAfter, selectSources } from "./sql";

/** One step of indexing writes this much, in a transaction short enough for filing not to notice. */
const STEP = { reports: 300, bytes: 2 * 1024 * 1024 };

/** Indexes the rows of the next few reports in the order of filing, and says whether there may be more. */
export async function indexNextRows(platform: Platform): Promise<boolean> {
  const { db } = platform;
  const from = await selectProgress(db.sql);
  const waiting = await selectReportsAfter(db.sql, from, STEP.reports);
  const [run] = inRuns(waiting, STEP.bytes);
  if (!run) return false;

  const seqs = run.map(({ seq }) => seq);
  const chunks = await deriveChunks(platform, seqs);
  await db.write(async (tx) => {
    // Another server, or a rebuild, may have moved it.
    if ((await selectProgress(tx.sql)) !== from) return;
    await replaceChunks(tx.sql, seqs, chunks);
    await saveProgress(tx.sql, Math.max(...seqs));
  });
  return run.length < waiting.length || waiting.length === STEP.reports;
}

/** Indexes reports of one series ahead of their turn, because a reader needs them. */
export async function indexRowsNow(
  platform: Platform,
  reports: { report_seq: number; size_bytes: number }[],
  keys: RowKeys,
): Promise<void> {
  for (const run of inRuns(reports, STEP.bytes)) {
    const seqs = run.map(({ report_seq }) => report_seq);
    const chunks = await deriveChunks(platform, seqs, keys);
    if (chunks.length > 0) await platform.db.write((tx) => replaceChunks(tx.sql, seqs, chunks));
  }
}

/** Has every report's rows derived again. Readers use the old ones until the new replace them. */
export function restartRowIndex(tx: Transaction): Promise<void> {
  return saveProgress(tx.sql, 0);
}

async function deriveChunks(platform: Platform, seqs: number[], known?: RowKeys): Promise<RowChunk[]> {
  const reports = await selectSources(platform.db.sql, seqs);
  const ids = [...new Set(reports.map(({ series_id }) => series_id))];
  const keys = new Map(
    known
      ? ids.map((id) => [id, known])
      : (await selectSeries(platform.db.sql, ids)).map((series) => [series.id, rowKeysOfSeries(series)]),
  );
  const bytes = reports.reduce((sum, { payload }) => sum + payload.length, 0);
  const results = await skippingCostly(
    reports,
    (some) =>
      runTask(platform, { pool: "indexing", bytes: bytes * DERIVING_COST }, "chunkReports", {
        reports: some,
        keys,
      }),
    ({ seq }, error) => ({ chunks: [], failed: [{ seq, error }] }),
  );
  for (const failure of results.flatMap(({ failed }) => failed))
    platform.log.error(failure, "a report's rows could not be indexed");
  return results.flatMap(({ chunks }) => chunks);
}
