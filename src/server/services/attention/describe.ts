import type { Item, ItemContent, Resolution } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { presentMessage } from "@/core/attention/sentences";
import type { ItemRow } from "./sql";

/** What a stored item says. */
export function contentOf(row: ItemRow): Required<ItemContent> {
  return {
    kind: row.kind as AttentionKind,
    severity: row.severity as Item["severity"],
    message: row.message,
    report_id: row.report_id,
    report_count: row.report_count,
    report_ids: row.report_ids === null ? [] : (JSON.parse(row.report_ids) as string[]),
    rule_id: row.rule_id,
    limit_state: row.limit_state as Item["limit_state"],
  };
}

export function itemOf(row: ItemRow): Item {
  const { report_ids, ...content } = contentOf(row);
  const opened_at = row.opened_at.toISOString();
  return {
    id: row.id,
    agent_name: row.agent_name,
    report_type: row.report_type,
    subject: row.subject,
    series_id: row.series_id,
    ...content,
    message: presentMessage({ ...row, ...content, opened_at }),
    opened_at,
    snoozed_until: row.snoozed_until?.toISOString() ?? null,
    closed_at: row.closed_at?.toISOString() ?? null,
    resolution: row.resolution as Resolution | null,
    dismissed_by: row.dismissed_by,
  };
}
