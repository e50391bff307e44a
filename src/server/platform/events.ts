import { EventEmitter } from "node:events";
import type { Notices } from "@/core/live";
import type { Transaction } from "./db/database";

/**
 * What has been committed. Each carries plain JSON, because on PostgreSQL every instance hears it: work that must
 * happen once belongs in the transaction, not in a listener.
 */
interface EventMap {
  notices: [name: keyof Notices, notices: Notices[keyof Notices][]];
  /** What waiting agents may have waited for: see `services/replies/waiters.ts`. */
  replied: [keys: string[]];
  /** Someone may now see more or less than before. */
  accessChanged: [];
  /** Only this person's sockets hear it. */
  webhookChanged: [userId: string];
  /** The sockets of its person hear it, and of the people who may read its agent. */
  connectionChanged: [userId: string, agentName: string | null];
  /** Events of another instance may have been lost, so viewers must catch up. */
  eventsMissed: [];
}

export type Events = EventEmitter<EventMap>;

export const createEvents = (): Events => new EventEmitter<EventMap>();

/** Tells the sockets of every instance, once the transaction has committed. */
export function notify<Name extends keyof Notices>(
  { events }: { events: Events },
  tx: Transaction,
  name: Name,
  notices: Notices[Name][],
): void {
  tx.afterCommit(() => events.emit("notices", name, notices));
}
