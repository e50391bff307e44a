import type { RowEntry } from "@/core/rows/schemas";

/** Whether a report is for a date, which is the same in every time zone, rather than for a moment. */
export function isForDay({ period_start, period_end }: RowEntry): boolean {
  return (period_end ?? period_start)?.includes("T") === false;
}
