export const ATTENTION_KINDS = ["question", "late", "flagged", "threshold", "empty", "unusual"] as const;
export type AttentionKind = (typeof ATTENTION_KINDS)[number];

/** `unusual` is a guess, and a guess should not wake anyone who has not asked for it. */
export const KINDS_ALERTED_BY_DEFAULT: AttentionKind[] = [
  "question",
  "late",
  "flagged",
  "threshold",
  "empty",
];
