import { adoptLatest, hasOnlyLabels } from "@/core/upgrade/adopt-fields";
import { FIRST_RELEASE_VERSION, isFirstReleaseState } from "@/core/upgrade/first-release";
import { adoptItems } from "@/core/upgrade/first-release-items";
import type { Transaction } from "@/server/platform/db/database";
import { sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import type { Rebuilt } from "@/server/services/rebuild/derive-stored";
import { selectBatch } from "@/server/services/rebuild/sql";
import { runTask } from "@/server/services/workload/run";
import { monitorOf, stateColumns } from "./monitor";

/**
 * Ties the baselines and limits that 0.1.0 stored to fields, by each series' latest report, and finds which of its
 * items were dismissed. It happens once for a series: in the rebuild, or before anything else changes it. The rows
 * are changed in place, and the changed ones returned for saving.
 */
export async function upgradeSeries(
  platform: Platform,
  tx: Transaction,
  rows: Series[],
  alreadyDerived: Rebuilt[] = [],
): Promise<Series[]> {
  const upgraded = new Set<Series>();
  for (const row of rows) {
    if (isFirstReleaseState(row.memory)) upgraded.add(await upgradeItems(tx, row));
    if (row.latest_seq === null || !(upgraded.has(row) || hasOnlyLabels(row.memory))) continue;
    const point = await tx.seriesPoint.findUnique({ where: { report_seq: row.latest_seq } });
    if (point?.version !== FIRST_RELEASE_VERSION) continue;
    const latest =
      alreadyDerived.find(({ seq }) => seq === point.report_seq) ??
      (await derive(platform, tx, point.report_seq));
    if (!latest) continue;

    const monitor = monitorOf(row);
    adoptLatest(monitor.series, point.metrics, latest);
    upgraded.add(Object.assign(row, stateColumns(monitor)));
  }
  return [...upgraded];
}

async function upgradeItems(tx: Transaction, row: Series): Promise<Series> {
  const monitor = monitorOf(row);
  const { open } = monitor.series.state;
  if (open.length > 0) {
    const items = await tx.attentionItem.findMany({ where: { id: { in: open.map(({ id }) => id) } } });
    const latest = await tx.report.findUnique({
      where: { seq: row.latest_seq ?? 0 },
      select: { title: true },
    });
    adoptItems(open, items, latest?.title);
  }
  return Object.assign(row, stateColumns(monitor));
}

async function derive(platform: Platform, tx: Transaction, seq: number): Promise<Rebuilt | undefined> {
  const { reports, bytes } = await selectBatch(tx.sql, sql`seq = ${seq}`, 1);
  return (await runTask(platform, { pool: "rebuilding", bytes }, "deriveStored", reports)).rebuilt[0];
}
