import type { Receipt } from "@/core/report/schemas";
import type { AgentActor } from "@/server/access/actor";
import type { PreparedReport } from "./prepare";
import type { FilingAgent } from "./sql";

/** One request's reports: all are filed, or none. */
export interface Filing {
  agent: AgentActor;
  reports: PreparedReport[];
  isBatch: boolean;
  /** Whether its receipt may carry replies. Asked at the commit, by when its caller may have gone. */
  takesReplies(): boolean;
}

export interface Accepted {
  agent: FilingAgent;
  report: PreparedReport;
  /** Until the commit, warnings may still be added. */
  receipt: Receipt;
}

export interface Stored extends Accepted {
  seq: number;
}
