import { sql, type Sql } from "@/server/platform/db/sql";
import type { AttentionItem } from "@/server/platform/generated/sqlite/client";

// These run inside the shared commit, where one batch may open a thousand items.

export type ItemRow = Omit<AttentionItem, "seq">;

export async function insertItems(db: Sql, rows: ItemRow[]): Promise<void> {
  await db.insert("attention_items", rows);
}

export async function selectOpenItems(db: Sql, ids: string[]): Promise<ItemRow[]> {
  if (ids.length === 0) return [];
  return db.all(sql`SELECT * FROM attention_items WHERE ${db.isIn(sql`id`, ids)} AND closed_at IS NULL`);
}

export async function updateItem(db: Sql, row: ItemRow): Promise<void> {
  await db.run(sql`UPDATE attention_items SET message = ${row.message}, report_id = ${row.report_id},
    rule_id = ${row.rule_id}, limit_state = ${row.limit_state}, report_count = ${row.report_count},
    report_ids = ${row.report_ids}, snoozed_until = ${row.snoozed_until}, closed_at = ${row.closed_at},
    resolution = ${row.resolution}, dismissed_by = ${row.dismissed_by} WHERE id = ${row.id}`);
}
