import type { TypePattern } from "@/core/report/filters";
import { namespaceOf } from "@/core/report/type";

export interface FeedQuery {
  /** Null for every agent. */
  agents: readonly string[] | null;
  type: TypePattern;
  /** Null for the reports that have none. */
  subject?: string | null;
  status?: string;
  pinned?: boolean;
  /** Only what the person with this id has not read. */
  unreadBy?: string;
  since?: Date;
  until?: Date;
  /** Every one must match. */
  terms?: string[];
  /** Exclusive bounds on `seq`. */
  above?: number;
  below?: number;
  oldestFirst: boolean;
  limit: number;
}

/** Undefined where the query asks for every type. */
export const namespaceIn = ({ type }: FeedQuery): string | undefined =>
  type === "*" ? undefined : namespaceOf(type);
