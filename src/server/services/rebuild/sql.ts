import type { DisplayHint } from "@/core/report/vocabulary";
import { QUESTION_TEXT } from "@/server/platform/db/question-text";
import { type Query, sql, type Sql } from "@/server/platform/db/sql";
import type { Report } from "@/server/platform/generated/sqlite/client";
import { firstWithin } from "@/server/services/workload/in-runs";

export type StoredReport = Pick<
  Report,
  "seq" | "id" | "agent_name" | "report_type" | "title" | "subject" | "payload"
> & { display_hint: DisplayHint | null; question_text: string | null };

export interface Batch {
  reports: StoredReport[];
  bytes: number;
  /** Where the next batch starts, or null if no report was left. */
  below: number | null;
}

/** Saving what so much payload gives holds the store for some tens of milliseconds. */
const BATCH_BYTES = 256 * 1024;

/** The newest reports that match: at most `limit`, and as many as fit a batch, but at least one. */
export async function selectBatch(db: Sql, matching: Query, limit: number): Promise<Batch> {
  const sizes = await db.all<Pick<Report, "seq" | "size_bytes">>(
    sql`SELECT seq, size_bytes FROM agent_reports WHERE ${matching} ORDER BY seq DESC LIMIT ${limit}`,
  );
  const batch = firstWithin(sizes, BATCH_BYTES);
  const seqs = batch.map(({ seq }) => seq);
  const bytes = batch.reduce((sum, { size_bytes }) => sum + size_bytes, 0);
  const reports = await db.all<StoredReport>(
    sql`SELECT seq, id, agent_name, report_type, title, subject, display_hint, payload, ${QUESTION_TEXT}
      FROM agent_reports WHERE ${db.isIn(sql`seq`, seqs)}`,
  );
  return { reports, bytes, below: seqs.at(-1) ?? null };
}
