import { packMetrics } from "@/core/fields/packed";
import { DERIVED_VERSION } from "@/core/report/derive";
import { settleAsStored } from "@/core/upgrade/adopt-fields";
import { readState } from "@/core/upgrade/first-release";
import type { Transaction } from "@/server/platform/db/database";
import { sql } from "@/server/platform/db/sql";
import type { Platform } from "@/server/platform/platform";
import { indexReports } from "@/server/services/search/index-reports";
import { saveSeries, selectSeries, selectSeriesEndingAt } from "@/server/services/series/sql/tracking";
import { upgradeSeries } from "@/server/services/series/upgrade";
import type { Rebuilt } from "./derive-stored";

type Save = (tx: Transaction, reports: Rebuilt[], platform: Platform) => Promise<void>;

/**
 * One function for each thing that is derived. To add another, list it here and raise `DERIVED_VERSION`.
 * None may open an item or queue a webhook: a rebuild brings no news.
 */
const SAVES: Save[] = [saveSearchTerms, savePreviews, saveSeriesFields, saveMetrics];

/** Replaces what was derived from these reports, leaving out any that was deleted since it was read. */
export async function saveRebuilt(platform: Platform, tx: Transaction, rebuilt: Rebuilt[]): Promise<void> {
  const stored = await tx.report.findMany({ where: { seq: { in: seqsOf(rebuilt) } }, select: { seq: true } });
  const remaining = new Set(seqsOf(stored));
  const reports = rebuilt.filter(({ seq }) => remaining.has(seq));
  if (reports.length > 0) for (const save of SAVES) await save(tx, reports, platform);
}

const seqsOf = (reports: { seq: number }[]): number[] => reports.map(({ seq }) => seq);

async function saveSearchTerms(tx: Transaction, reports: Rebuilt[]): Promise<void> {
  const seqs = { in: seqsOf(reports) };
  await tx.sql.search.remove(
    await tx.report.findMany({ where: { seq: seqs }, select: { seq: true, search_slices: true } }),
  );
  await tx.searchBacklog.deleteMany({ where: { report_seq: seqs } });
  await indexReports(
    tx,
    reports.map((report) => ({ seq: report.seq, agent: { name: report.agent_name }, report })),
  );
}

/** SQLite writes a changed row again whole, with its payload, so rows that would not change are left alone. */
async function savePreviews(tx: Transaction, reports: Rebuilt[]): Promise<void> {
  for (const { seq, preview, search } of reports) {
    const slices = "slices" in search ? search.slices.length : 0;
    await tx.sql.run(sql`UPDATE agent_reports SET preview = ${preview}, search_slices = ${slices}
      WHERE seq = ${seq} AND (preview <> ${preview} OR search_slices <> ${slices})`);
  }
}

/** Comes before `saveMetrics`, because it compares the metrics that were stored with the new ones. */
async function saveSeriesFields(tx: Transaction, reports: Rebuilt[], platform: Platform): Promise<void> {
  const series = await selectSeriesEndingAt(tx.sql, seqsOf(reports));
  await saveSeries(tx.sql, await upgradeSeries(platform, tx, series, reports));
}

async function saveMetrics(tx: Transaction, reports: Rebuilt[]): Promise<void> {
  const twoWay = reports.filter(({ metrics }) => metrics.some(({ readings }) => readings));
  const points = await tx.seriesPoint.findMany({ where: { report_seq: { in: seqsOf(twoWay) } } });
  const stored = new Map(points.map((point) => [point.report_seq, point]));
  const series = await selectSeries(tx.sql, [...new Set(points.map(({ series_id }) => series_id))]);
  const notations = new Map(series.map(({ id, memory }) => [id, readState(memory).metrics]));
  for (const { seq, metrics: unsettled } of reports) {
    const point = stored.get(seq);
    const metrics = point
      ? settleAsStored(unsettled, point.metrics, notations.get(point.series_id))
      : unsettled;
    await tx.sql
      .run(sql`UPDATE series_points SET metrics = ${packMetrics(metrics)}, version = ${DERIVED_VERSION}
      WHERE report_seq = ${seq}`);
  }
}
