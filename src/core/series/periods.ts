import type { Span } from "@/core/report/period";
import { DAY, WEEK } from "@/core/time";
import type { SeriesState } from "./state";

/**
 * What a new report is to its series.
 * - `current`: it becomes the report that the series shows.
 * - `history`: a later period has been reported already.
 * - `doubtful`: it is about a time well before the current report, which named no period. It may open items, but it
 *   cannot end those of that report.
 */
export type Standing = "current" | "history" | "doubtful";

export function standingOf({ current, periodsReach }: SeriesState, span: Span | null): Standing {
  if (!span) return "current";
  if (span.last < (periodsReach ?? -Infinity)) return "history";
  // A report on yesterday or last week is as fresh as such a report can be.
  const nextPeriodEnds = span.last + Math.max(DAY, span.last - span.first);
  return current && nextPeriodEnds < current.at ? "doubtful" : "current";
}

/** How far a period is known to reach: to its end, its last day or its start, whichever has come. */
export function reachOf(span: Span | null, now: number): number | undefined {
  if (!span) return undefined;
  return [span.last, Math.max(span.first, span.last + 1 - DAY), span.first].find((time) => time <= now);
}

/** Whether a report that comes while its series is late can be the one that was missed, and not a backfill. */
export function makesUpMissedRun({ due, rhythm, lastRunEnd }: SeriesState, span: Span | null): boolean {
  if (!span || !due || span.last >= due.expected) return true;
  // An agent that reports on yesterday always sends a period that ended before its run.
  const isNextPeriod = lastRunEnd !== undefined && span.last > lastRunEnd;
  return isNextPeriod && due.expected - span.last <= Math.max(WEEK, due.expected - rhythm.last);
}
