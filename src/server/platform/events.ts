import { EventEmitter } from "node:events";
import type { AttentionNotice, FiledNotice, DeletedNotice } from "@/core/live";

/**
 * What has been committed. Each carries plain JSON, because on PostgreSQL every instance hears it: work that must
 * happen once belongs in the transaction, not in a listener.
 */
interface EventMap {
  reportsFiled: [FiledNotice[]];
  reportsDeleted: [DeletedNotice[]];
  attentionChanged: [AttentionNotice[]];
  /** Someone may now see more or less than before. */
  accessChanged: [];
  /** Events of another instance may have been lost, so viewers must catch up. */
  eventsMissed: [];
}

export type Events = EventEmitter<EventMap>;

export const createEvents = (): Events => new EventEmitter<EventMap>();
