import type { Status } from "@/core/report/vocabulary";

export interface FiledNotice {
  report_id: string;
  agent_name: string;
  report_type: string;
  title: string;
  status: Status;
  created_at: string;
}

interface DeletedNotice {
  report_id: string;
  agent_name: string;
}

interface AgentNotice {
  agent_name: string;
}

/** What sockets are told of an agent, by event name. Only those who may read the agent hear it. */
export interface Notices {
  agent_report: FiledNotice;
  agent_report_deleted: DeletedNotice;
  /** One of this agent's attention items opened, closed or was snoozed. */
  attention_changed: AgentNotice;
  /** A note to this agent was left or deleted, a question of its closed, or it was given a reply. */
  replies_changed: AgentNotice;
}

/** What a socket hears. */
export type LiveEvents = { [Name in keyof Notices]: (notice: Notices[Name]) => void } & {
  /** The agents that the caller may read may have changed. */
  access_changed: () => void;
  /** One of this person's webhooks, or their mail, failed, recovered, stopped or was changed. */
  webhook_changed: () => void;
  /** An app was connected, used, limited or disconnected: one of this person's, or of an agent that they may read. */
  connection_changed: () => void;
  /** What a wall's visitor hears in place of every notice, at most once a second. */
  wall_changed: () => void;
};
