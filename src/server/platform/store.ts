import type { Database } from "./db/database";
import type { Events } from "./events";

/** What all the instances of one Debrief have in common. */
export interface Store {
  db: Database;
  /** Signs cookies. */
  secret: string;
  events: Events;
}
