import { spanOf } from "@/core/report/period";
import { dateOf, DAY, HOUR } from "@/core/time";

/** No time zone is further ahead of UTC. */
const FURTHEST_ZONE = 14 * HOUR;

/** Where a report's numbers are charted. */
export interface Place {
  at: number;
  seq: number;
  /** Set for a report on whole days: its last date, which is the same in every time zone. */
  date?: string;
}

/** Negative if `a` lies before `b`. */
export const comparePlaces = (a: Place, b: Place): number => a.at - b.at || a.seq - b.seq;

/**
 * A point's place, and the moment that decides which day it counts towards. The two differ for a period such as
 * 23:00 to 00:00, which is charted at midnight but belongs to the day that ends then.
 */
export function locate(point: { at: Date; report_seq: number; period: string | null }): {
  place: Place;
  countsAt: number;
} {
  const [at, seq] = [+point.at, point.report_seq];
  const [period_start = null, period_end = null] = point.period?.replace(/ #\d+$/, "").split("/") ?? [];
  const span = spanOf({ period_start, period_end });
  const isMoment = period_start === period_end && period_end?.includes("T");
  if (!span || isMoment) return { place: { at, seq }, countsAt: at };

  const endsWithDay = (span.last + 1) % DAY === 0;
  const isWholeDays = !period_end?.includes("T") || (endsWithDay && span.first % DAY === 0);
  if (!isWholeDays) return { place: { at, seq }, countsAt: at === span.last + 1 ? span.last : at };

  // A period that is still running, such as the month so far, is charted on the day of filing.
  const lastDay = span.last + 1 - DAY;
  const date = dateOf(lastDay <= at + FURTHEST_ZONE ? lastDay : Math.max(at, span.first));
  const onDate = dateOf(at) === date ? at : Date.parse(date);
  return { place: { at: onDate, seq, date }, countsAt: onDate };
}
