import { settleMetrics } from "@/core/fields/settle";
import { UNATTENDED } from "@/core/replies/schemas";
import type { Status } from "@/core/report/vocabulary";
import type { MonitoredSeries, ReportContent } from "@/core/series/state";
import { readState } from "@/core/upgrade/first-release";
import { sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { judgeRows } from "@/server/services/attention/judge-rows";
import { selectBatch } from "@/server/services/rebuild/sql";
import { DERIVING_COST, runTask } from "@/server/services/workload/run";
import { monitorOf } from "./monitor";
import { workAhead } from "./work-ahead";

/** Gives a series' current report as its checks read it, or null if it has none. */
export type CurrentReportOf = (series: Series) => Promise<ReportContent | null>;

/** For a write that will check the current report again. */
export function preloadReport(platform: Platform, expected: Series): Promise<CurrentReportOf> {
  return workAhead(expected, async (row) =>
    withVerdicts(platform, monitorOf(row).series, await loadCurrentReport(platform, row)),
  );
}

/** A current report, with what this series' limits find in its rows. */
export async function withVerdicts(
  platform: Platform,
  series: MonitoredSeries,
  report: ReportContent | null,
): Promise<ReportContent | null> {
  return report && { ...report, verdicts: await judgeRows(platform, series, report) };
}

export async function loadCurrentReport(
  platform: Platform,
  { latest_seq: seq, memory }: Series,
): Promise<ReportContent | null> {
  const { db } = platform;
  const report = await db.report.findUnique({
    where: { seq: seq ?? 0 },
    select: {
      id: true,
      title: true,
      status: true,
      asks: { select: { question: { select: { state: true } } } },
    },
  });
  if (!report) return null;
  const { reports, bytes } = await selectBatch(db.sql, sql`seq = ${seq}`, 1);
  const [derived] = (
    await runTask(platform, { pool: "reading", bytes: bytes * DERIVING_COST }, "deriveStored", reports)
  ).rebuilt;
  if (!derived) return null;
  const { preview, metrics, texts, tables } = derived;
  return {
    ...report,
    status: report.status as Status,
    asks: report.asks !== null && !UNATTENDED.includes(report.asks.question.state),
    preview,
    metrics: settleMetrics(metrics, readState(memory).metrics).metrics,
    texts,
    tables,
  };
}
