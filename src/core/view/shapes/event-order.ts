import { HOUR } from "@/core/time";
import type { TimelineEvent } from "@/core/view/blocks";

/** 10:30 UTC falls on the same date everywhere from Hawaii to New Zealand. */
const SAME_DAY_EVERYWHERE = 10.5 * HOUR;

/**
 * Newest first, and undated events last. A reader sees a time with a zone on their own day, but a date or a time
 * with no zone on the day that it names. Where both kinds are mixed, the second sorts at
 * `SAME_DAY_EVERYWHERE`, so that the days stay in order.
 */
export function newestFirst(events: TimelineEvent[]): TimelineEvent[] {
  const isFixed = ({ ts, written }: TimelineEvent): boolean =>
    ts !== null && written === undefined && ts.includes("T");
  const hasFixed = events.some(isFixed);
  const placed = events.map((event) => {
    const clock = event.ts === null ? -Number.MAX_VALUE : Date.parse(event.ts);
    const isMoved = hasFixed && event.ts !== null && !isFixed(event);
    return {
      event,
      clock,
      at: isMoved ? Date.parse(event.ts?.slice(0, 10) ?? "") + SAME_DAY_EVERYWHERE : clock,
    };
  });
  // Among equal times, the event sent last is taken as the newest.
  if ((placed[0]?.clock ?? 0) < (placed.at(-1)?.clock ?? 0)) placed.reverse();
  return placed.sort((a, b) => b.at - a.at || b.clock - a.clock).map(({ event }) => event);
}
