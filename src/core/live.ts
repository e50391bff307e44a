import type { Status } from "@/core/report/vocabulary";

export interface FiledNotice {
  report_id: string;
  agent_name: string;
  report_type: string;
  title: string;
  status: Status;
  created_at: string;
}

export interface DeletedNotice {
  report_id: string;
  agent_name: string;
}

export interface AttentionNotice {
  agent_name: string;
}

/** What a socket hears. */
export interface LiveEvents {
  agent_report: (notice: FiledNotice) => void;
  agent_report_deleted: (notice: DeletedNotice) => void;
  /** One of this agent's attention items opened, closed or was snoozed. */
  attention_changed: (notice: AttentionNotice) => void;
  /** The agents that the caller may read may have changed. */
  access_changed: () => void;
}
