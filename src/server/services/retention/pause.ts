import { DAY, WEEK } from "@/core/time";

export const pausedUntil = (since: Date): Date => new Date(+since + DAY);

/**
 * Since when sweeping has been paused, or null if it may go ahead. A clock that is more than a week past the last
 * sweep may be wrong, or the store an old backup; either way an admin gets a day to notice.
 */
export function pausedSince(
  store: { last_sweep_at: Date | null; sweep_held_since: Date | null },
  now: Date,
): Date | null {
  const { last_sweep_at: last, sweep_held_since: since } = store;
  if (!last || +now - +last <= WEEK) return null;
  // A clock that has jumped again, either way, starts the day afresh.
  if (!since || now < since || +now - +since > WEEK) return now;
  return now < pausedUntil(since) ? since : null;
}
