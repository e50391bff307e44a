import { settleMetrics } from "@/core/fields/settle";
import { readState } from "@/core/upgrade/first-release";
import type { Status } from "@/core/report/vocabulary";
import type { ReportContent } from "@/core/series/state";
import { sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { selectBatch } from "@/server/services/rebuild/sql";
import { runTask } from "@/server/services/workload/run";
import type { Queries } from "@/server/platform/db/database";

/** A series' current report as its checks read it, derived again from the payload. Null if it has none. */
export async function loadCurrentReport(
  platform: Platform,
  db: Queries,
  series: Series,
): Promise<ReportContent | null> {
  const seq = series.latest_seq;
  const report = await db.report.findUnique({ where: { seq: seq ?? 0 }, select: { id: true, title: true, status: true } });
  if (!report) return null;
  const { reports, bytes } = await selectBatch(db.sql, sql`seq = ${seq}`, 1);
  const [derived] = (await runTask(platform, { pool: "reading", bytes }, "deriveStored", reports)).rebuilt;
  if (!derived) return null;
  const { metrics } = settleMetrics(derived.metrics, readState(series.memory).metrics);
  return { ...report, status: report.status as Status, metrics, tables: derived.tables };
}
