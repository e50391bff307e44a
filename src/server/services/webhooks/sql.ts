import { sql, type Sql } from "@/server/platform/db/sql";
import type { User, Webhook, WebhookDelivery } from "@/server/platform/generated/sqlite/client";

export type NewDelivery = Omit<WebhookDelivery, "seq" | "attempts" | "last_attempt_at" | "last_result">;

export async function insertDeliveries(db: Sql, rows: NewDelivery[]): Promise<void> {
  await db.insert("webhook_deliveries", rows);
}

/** The webhooks and mailboxes that hear of anything, of everyone who has not been deactivated. */
export function selectActiveWebhooks(db: Sql): Promise<(Webhook & Pick<User, "email" | "role">)[]> {
  return db.all(sql`SELECT w.*, u.email, u.role FROM webhooks w JOIN users u ON u.id = w.user_id
    WHERE u.deactivated_at IS NULL AND w.stopped_at IS NULL
      AND (w.attention_kinds <> '[]' OR w.report_types <> '[]' OR w.replies)`);
}
