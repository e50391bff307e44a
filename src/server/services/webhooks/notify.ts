import type { Transaction } from "@/server/platform/db/database";
import type { Events } from "@/server/platform/events";

/** Tells its person's open pages, once the transaction has committed. */
export function notifyWebhookChanged(
  { events }: { events: Events },
  tx: Transaction,
  { user_id }: { user_id: string },
): void {
  tx.afterCommit(() => events.emit("webhookChanged", user_id));
}
