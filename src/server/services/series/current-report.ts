import { settleMetrics } from "@/core/fields/settle";
import { UNATTENDED } from "@/core/replies/schemas";
import type { Status } from "@/core/report/vocabulary";
import type { ReportContent } from "@/core/series/state";
import { readState } from "@/core/upgrade/first-release";
import { sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { selectBatch } from "@/server/services/rebuild/sql";
import { runTask } from "@/server/services/workload/run";

/** Gives a series' current report as its checks read it, or null if it has none. */
export type CurrentReportOf = (series: Series) => Promise<ReportContent | null>;

export async function loadCurrentReport(platform: Platform, series: Series): Promise<ReportContent | null> {
  return (await preloadReport(platform, series.latest_seq))(series);
}

/**
 * Call this before a write that will need the current report, since filing waits for every write and a payload may be
 * large. The write reads a payload itself only if another report has become the current one in between.
 */
export async function preloadReport(
  platform: Platform,
  expectedSeq: number | null,
): Promise<CurrentReportOf> {
  const expected = await deriveAgain(platform, expectedSeq);
  return async ({ latest_seq, memory }) => {
    const report = latest_seq === expectedSeq ? expected : await deriveAgain(platform, latest_seq);
    return report && { ...report, metrics: settleMetrics(report.metrics, readState(memory).metrics).metrics };
  };
}

async function deriveAgain(platform: Platform, seq: number | null): Promise<ReportContent | null> {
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
  const [derived] = (await runTask(platform, { pool: "reading", bytes }, "deriveStored", reports)).rebuilt;
  if (!derived) return null;
  const { preview, metrics, texts, tables } = derived;
  return {
    ...report,
    status: report.status as Status,
    asks: report.asks !== null && !UNATTENDED.includes(report.asks.question.state),
    preview,
    metrics,
    texts,
    tables,
  };
}
