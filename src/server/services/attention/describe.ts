import type { Item, Resolution } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import type { ItemRow } from "./sql";

export function itemOf(row: ItemRow): Item {
  return {
    id: row.id,
    kind: row.kind as AttentionKind,
    severity: row.severity as Item["severity"],
    agent_name: row.agent_name,
    report_type: row.report_type,
    subject: row.subject,
    series_id: row.series_id,
    message: row.message,
    report_id: row.report_id,
    opened_at: row.opened_at.toISOString(),
    snoozed_until: row.snoozed_until?.toISOString() ?? null,
    closed_at: row.closed_at?.toISOString() ?? null,
    resolution: row.resolution as Resolution | null,
  };
}
