import type { FiledNotice } from "@/core/live";
import { namespaceOf } from "@/core/report/type";
import type { Transaction } from "@/server/platform/db/database";
import { notify } from "@/server/platform/events";
import type { Report } from "@/server/platform/generated/sqlite/client";
import type { CommitContext } from "@/server/services/commit-context";
import { openQuestions } from "@/server/services/questions/ask";
import { summaryOf } from "@/server/services/reports/summary";
import { indexReports } from "@/server/services/search/index-reports";
import { trackSeries } from "@/server/services/series/track";
import { recordUsage } from "@/server/services/storage/sql";
import { queueFiled } from "@/server/services/webhooks/queue";
import { inSlices } from "@/server/services/workload/pace";
import { insertIdempotencyKeys, insertReports, recordClockStep } from "./sql";
import type { Accepted, Stored } from "./types";

/** Writes reports with all that derives from them, in a few statements for each slice of them. */
export async function storeReports(
  ctx: CommitContext,
  tx: Transaction,
  accepted: Accepted[],
  now: Date,
): Promise<void> {
  await recordClockStep(tx.sql, now);
  const stored: Stored[] = [];
  await inSlices(accepted, async (slice) => {
    const rows = slice.map((entry) => rowOf(entry, now));
    const seqs = await insertReports(tx.sql, rows);
    await recordUsage(tx.sql, rows, 1);
    const inserted = slice.map((entry, index) => ({ seq: seqs[index] as number, ...entry }));
    await indexReports(tx, inserted);
    stored.push(...inserted);
  });

  await trackSeries(ctx, tx, stored, now);
  await openQuestions(ctx, tx, stored, now);
  if (stored[0]?.agent.has_followers) {
    await queueFiled(
      ctx,
      tx,
      stored.map((entry) => summaryOf({ ...rowOf(entry, now), seq: entry.seq })),
      now,
    );
  }
  await insertIdempotencyKeys(
    tx.sql,
    stored.flatMap(({ seq, agent, report: { idempotency_key: key, content_hash }, receipt }) =>
      key && content_hash
        ? { report_seq: seq, agent_name: agent.name, key, content_hash, receipt: JSON.stringify(receipt) }
        : [],
    ),
  );
  tx.afterCommit(() => {
    ctx.metrics.reportsFiled.inc(stored.length);
    ctx.metrics.bytesFiled.inc(stored.reduce((bytes, { report }) => bytes + report.size_bytes, 0));
  });
  notify(ctx, tx, "agent_report", stored.map(noticeOf));
}

function rowOf({ agent, report, receipt }: Accepted, now: Date): Omit<Report, "seq"> {
  return {
    id: receipt.report_id,
    agent_name: agent.name,
    user_id: agent.owner_id,
    report_type: report.report_type,
    namespace: namespaceOf(report.report_type),
    subject: report.subject,
    title: report.title,
    status: report.status,
    display_hint: report.display_hint,
    schema_version: report.schema_version,
    period_start: report.period_start,
    period_end: report.period_end,
    created_at: now,
    pinned: false,
    size_bytes: report.size_bytes,
    search_slices: "slices" in report.search ? report.search.slices.length : 0,
    preview: report.preview,
    payload: report.payload,
  };
}

function noticeOf({ report: { title, status }, receipt }: Accepted): FiledNotice {
  const { report_id, agent_name, report_type, created_at } = receipt;
  return { report_id, agent_name, report_type, title, status, created_at };
}
