import { HOUR } from "@/core/time";
import { median } from "./statistics";

/** The hours of the last three weeks in which a series reported. Nights and weekends show up in it. */
export interface Calendar {
  /** The first hour that it knows of, counted from 1970. */
  since: number;
  /** The last day in `days`. */
  day: number;
  /** A bit for each hour of each day, oldest first. */
  days: number[];
}

const DAY_HOURS = 24;
const WEEK_HOURS = 7 * DAY_HOURS;
const DAYS_KEPT = 23;

const hourOf = (time: number): number => Math.floor(time / HOUR);

export function newCalendar(time: number): Calendar {
  return { since: hourOf(time), day: Math.floor(hourOf(time) / DAY_HOURS), days: [0] };
}

export function mark(calendar: Calendar, time: number): void {
  const hour = hourOf(time);
  const day = Math.floor(hour / DAY_HOURS);
  if (day > calendar.day) {
    const passed = new Array<number>(Math.min(day - calendar.day, DAYS_KEPT)).fill(0);
    calendar.days = [...calendar.days, ...passed].slice(-DAYS_KEPT);
    calendar.day = day;
  }
  const index = indexOf(calendar, hour);
  if (index >= 0) calendar.days[index] = (calendar.days[index] ?? 0) | (1 << (hour % DAY_HOURS));
}

export function forgetBefore(calendar: Calendar, time: number): void {
  calendar.since = Math.max(calendar.since, hourOf(time));
}

/**
 * If the series usually falls silent for more than `silence` at about this time, the start of the hour in which
 * it then resumes. The same moment in the last three weeks decides or, in its first week, in the last days.
 */
export function usualResumption(calendar: Calendar, time: number, silence: number): number | null {
  const hour = hourOf(time);
  // An hour for a change of the clocks, and more for a slow series, whose reports wander further.
  const leeway = Math.min(6, Math.max(1, Math.floor(silence / HOUR / 5)));
  const waitsAcross = (cycle: number, count: number): number[] => {
    const waits: number[] = [];
    for (let back = 1; back <= count && hour - back * cycle + leeway >= calendar.since; back++) {
      const then = hour - back * cycle;
      const far = silenceAround(calendar, then + leeway, cycle);
      // A silence as long as the cycle is an outage, and says nothing of habits.
      if (far.hours >= cycle - 1) continue;
      const found = far.hours * HOUR > silence ? far : silenceAround(calendar, then, cycle);
      waits.push(found.hours * HOUR > silence ? found.end - then : 0);
    }
    return waits;
  };

  const weekly = waitsAcross(WEEK_HOURS, 3);
  const wait = median(weekly.length > 0 ? weekly : waitsAcross(DAY_HOURS, 6));
  return wait > 0 ? (hour + wait) * HOUR : null;
}

/** The first hour after this one with a report, and how many empty hours lead up to it. */
function silenceAround(calendar: Calendar, hour: number, longest: number): { end: number; hours: number } {
  let end = hour + 1;
  while (end <= hour + longest && !wasActive(calendar, end)) end++;
  let start = hour;
  while (start > end - longest && !wasActive(calendar, start)) start--;
  return { end, hours: end - start - 1 };
}

function indexOf(calendar: Calendar, hour: number): number {
  return calendar.days.length - 1 - calendar.day + Math.floor(hour / DAY_HOURS);
}

function wasActive(calendar: Calendar, hour: number): boolean {
  const index = indexOf(calendar, hour);
  return index >= 0 && (((calendar.days[index] ?? 0) >> (hour % DAY_HOURS)) & 1) === 1;
}
