export const DISPLAY_HINTS = ["table", "kpi", "markdown", "timeline", "chart", "json"] as const;
export type DisplayHint = (typeof DISPLAY_HINTS)[number];

export const STATUSES = ["ok", "warning", "error"] as const;
export type Status = (typeof STATUSES)[number];
