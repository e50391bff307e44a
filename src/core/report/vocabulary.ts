export const DISPLAY_HINTS = ["table", "kpi", "markdown", "timeline", "chart", "json"] as const;
export type DisplayHint = (typeof DISPLAY_HINTS)[number];

export const STATUSES = ["ok", "warning", "error"] as const;
export type Status = (typeof STATUSES)[number];

/** For the last message of a run that filed no report of its own. */
export const UNREPORTED_RUN_TYPE = "debrief.unreported_run";
