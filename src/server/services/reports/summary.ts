import type { ReportHead, Summary } from "@/core/report/schemas";
import type { DisplayHint, Status } from "@/core/report/vocabulary";
import type { Preview } from "@/core/view/preview-schema";
import { seqCursor } from "@/server/services/cursor";
import type { SummaryRow } from "./sql/feed";

export function headOf(row: SummaryRow): ReportHead {
  return {
    id: row.id,
    agent_name: row.agent_name,
    user_id: row.user_id,
    report_type: row.report_type,
    subject: row.subject,
    title: row.title,
    status: row.status as Status,
    display_hint: row.display_hint as DisplayHint | null,
    schema_version: row.schema_version,
    period_start: row.period_start,
    period_end: row.period_end,
    created_at: row.created_at.toISOString(),
    pinned: row.pinned,
  };
}

export function summaryOf(row: SummaryRow): Summary {
  return { ...headOf(row), preview: JSON.parse(row.preview) as Preview, cursor: seqCursor.write(row.seq) };
}
