import type { Transaction } from "@/server/platform/db/database";
import type { Events } from "@/server/platform/events";

/** Tells the open pages that may list it, once the transaction has committed. */
export function notifyConnectionChanged(
  { events }: { events: Events },
  tx: Transaction,
  { user_id, agent_name }: { user_id: string; agent_name: string | null },
): void {
  tx.afterCommit(() => events.emit("connectionChanged", user_id, agent_name));
}
