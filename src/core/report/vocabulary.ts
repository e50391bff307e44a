export const DISPLAY_HINTS = ["table", "kpi", "markdown", "timeline", "chart", "json"] as const;
export type DisplayHint = (typeof DISPLAY_HINTS)[number];

const HINT_BY_WORD = new Map<string, DisplayHint>([
  ...DISPLAY_HINTS.map((hint) => [hint, hint] as const),
  ...(["kpis", "tiles", "metrics"] as const).map((word) => [word, "kpi"] as const),
  ...(["md", "text"] as const).map((word) => [word, "markdown"] as const),
  ...(["graph", "line", "bar"] as const).map((word) => [word, "chart"] as const),
]);

/** The hint that a word such as "Table" or "graph" means. */
export function hintOf(word: unknown): DisplayHint | undefined {
  return typeof word === "string" ? HINT_BY_WORD.get(word.trim().toLowerCase()) : undefined;
}

export const STATUSES = ["ok", "warning", "error"] as const;
export type Status = (typeof STATUSES)[number];

/** For the last message of a run that filed no report of its own. */
export const UNREPORTED_RUN_TYPE = "debrief.unreported_run";
