import { EventEmitter } from "node:events";
import type { FiledNotice, DeletedNotice } from "@/core/live";

/** What has been committed. Each carries plain JSON, so that it can travel between instances. */
interface EventMap {
  reportsFiled: [FiledNotice[]];
  reportsDeleted: [DeletedNotice[]];
  /** Someone may now see more or less than before. */
  accessChanged: [];
}

export type Events = EventEmitter<EventMap>;

export const createEvents = (): Events => new EventEmitter<EventMap>();
