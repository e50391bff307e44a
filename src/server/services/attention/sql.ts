import type { AttentionItem } from "@/server/platform/generated/sqlite/client";
import { sql, type Sql } from "@/server/platform/db/sql";

// These run inside the shared commit, where one batch may open a thousand items.

export type ItemRow = Omit<AttentionItem, "seq">;

export async function insertItems(db: Sql, rows: ItemRow[]): Promise<void> {
  await db.insert("attention_items", rows);
}

export function selectOpenItems(db: Sql, ids: string[]): Promise<ItemRow[]> {
  return db.all(sql`SELECT * FROM attention_items WHERE ${db.isIn(sql`id`, ids)} AND closed_at IS NULL`);
}

export async function closeItems(db: Sql, ids: string[], resolution: string, now: Date): Promise<void> {
  await db.run(sql`UPDATE attention_items SET closed_at = ${now}, resolution = ${resolution}, snoozed_until = NULL
    WHERE ${db.isIn(sql`id`, ids)}`);
}
