import { HOUR, MINUTE, SECOND } from "@/core/time";
import { type Calendar, forgetBefore, mark, newCalendar, usualResumption } from "./calendar";
import { isNear, regularStretch } from "./regularity";
import { mean, median } from "./statistics";

/** When a series' reports arrive. Reports close together are one run, and gaps lie between runs. */
export interface Rhythm {
  last: number;
  runStart: number;
  gaps: number[];
  /** The usual gap, or null while the series is irregular. */
  every: number | null;
  /** Its gaps differ but keep to the calendar, as with Monday, Wednesday and Friday. `every` is the shortest. */
  uneven: boolean;
  /** How well the calendar has foreseen the last long gaps. */
  streak: number;
  calendar: Calendar;
}

/** When the next report should come, and how long after that the series is late. */
export interface Expectation {
  at: number;
  grace: number;
}

const SAME_RUN = 40 * SECOND;
const SHORTEST_RHYTHM = 50 * SECOND;
/** A run that goes on for this long is no burst, but a series that reports faster than every minute. */
const ENDLESS_RUN = 6 * HOUR;
const LONG_GAP = 3 * HOUR;
const GAPS_KEPT = 16;
const ON_TIME = 0.35;
const CONVINCING_STREAK = 12;

export function newRhythm(now: number): Rhythm {
  const calendar = newCalendar(now);
  mark(calendar, now);
  return { last: now, runStart: now, gaps: [], every: null, uneven: false, streak: 0, calendar };
}

export function noteArrival(rhythm: Rhythm, now: number, isBackfill: boolean): void {
  const run = now - rhythm.runStart;
  if (now - rhythm.last < SAME_RUN) {
    if (run > ENDLESS_RUN && !isBackfill) Object.assign(rhythm, { every: MINUTE, uneven: false, gaps: [] });
  } else if (!isBackfill && run >= (rhythm.every ?? 0) / 20) {
    noteGap(rhythm, run, now);
    rhythm.runStart = now;
  }
  rhythm.last = Math.max(rhythm.last, now);
  mark(rhythm.calendar, now);
}

/** Forgets the arrivals that a clock which ran ahead put after `now`, and takes `last` as the time of the last. */
export function setBack(rhythm: Rhythm, last: number, now: number): void {
  if (rhythm.last <= now) return;
  const { calendar } = newRhythm(last);
  if (rhythm.calendar.day > calendar.day) rhythm.calendar = calendar;
  rhythm.last = last;
  rhythm.runStart = Math.min(rhythm.runStart, last);
}

export function expectation({ every, gaps, last, calendar }: Rhythm): Expectation | null {
  if (every === null) return null;
  const onTime = gaps.filter((gap) => isNear(gap, every, ON_TIME));
  const jitter = onTime.length > 0 ? mean(onTime.map((gap) => Math.abs(gap - every))) : 0;
  // Few gaps understate how far the next may stray.
  const grace = Math.max(usualGrace(every), Math.min(every, jitter * (5 + 16 / Math.max(4, onTime.length))));

  // Two long gaps in a row are more likely a new schedule than two outages.
  const slowed = Math.min(gaps.at(-1) ?? 0, gaps.at(-2) ?? 0);
  if (slowed > every + grace) return { at: last + slowed, grace: Math.max(grace, usualGrace(slowed)) };

  const resumes = usualResumption(calendar, last, every * 1.2);
  // The calendar knows only the hour, and the clocks may have gone back by another.
  if (resumes !== null && resumes + HOUR > last + every) return { at: resumes, grace: grace + 2 * HOUR };
  return { at: last + every, grace };
}

/** A minute for a series that reports every minute, half an hour for hourly, six for daily, a day for weekly. */
export function usualGrace(every: number): number {
  const clockChange = every > 1.5 * HOUR ? 75 * MINUTE : 0;
  return Math.round(Math.max(MINUTE, clockChange, Math.min(every / 2, 6 * HOUR), every / 7));
}

function noteGap(rhythm: Rhythm, gap: number, now: number): void {
  const { every } = rhythm;
  const onTime = every !== null && isNear(gap, every, ON_TIME);
  const foreseen = !onTime && wasForeseen(rhythm, now);
  // A night or a weekend is no gap in the rhythm. Nothing but such breaks, though, is a slower one.
  if (every !== null && foreseen && (rhythm.uneven || isNear(rhythm.gaps.at(-1) ?? 0, every, ON_TIME)))
    return;

  rhythm.gaps.push(gap);
  if (rhythm.gaps.length > GAPS_KEPT) rhythm.gaps.shift();
  if (onTime) {
    rhythm.every = median(rhythm.gaps.filter((each) => isNear(each, every, ON_TIME)));
    return;
  }

  // A long gap is harder to foresee by luck, so it counts for more.
  if (foreseen) rhythm.streak += gap > 20 * HOUR ? 3 : 2;
  else if (gap > 20 * MINUTE) rhythm.streak = 0;
  if (every !== null && hasBrokenDown(rhythm.gaps, every)) rhythm.every = null;
  learn(rhythm, now);
}

function wasForeseen({ calendar, last, every }: Rhythm, now: number): boolean {
  if (now - last < Math.min(LONG_GAP, Math.max(HOUR, every ?? LONG_GAP))) return false;
  const resumes = usualResumption(calendar, last, every ?? 2 * HOUR);
  const leeway = HOUR + Math.min((every ?? 0) / 4, 6 * HOUR);
  return resumes !== null && now >= resumes - leeway && now < resumes + HOUR + leeway;
}

/** An outage or a run by hand does not end a rhythm; several in a short time do. */
function hasBrokenDown(gaps: number[], every: number): boolean {
  const strays = gaps.slice(-8).filter((gap) => !isNear(gap, every, ON_TIME));
  return strays.length > 4 || strays.filter((gap) => gap > every).length > 3;
}

function learn(rhythm: Rhythm, now: number): void {
  const { gaps } = rhythm;
  const stretch = regularStretch(gaps);
  if (stretch && stretch.every >= SHORTEST_RHYTHM) {
    if (rhythm.every !== null && isNear(stretch.every, rhythm.every, ON_TIME)) return;
    // Silences from before it settled down are not habits.
    const earlier = gaps.slice(0, -stretch.length);
    if (earlier.filter((gap) => isNear(gap, stretch.every, ON_TIME)).length * 2 < earlier.length) {
      forgetBefore(rhythm.calendar, now - mean(gaps.slice(-stretch.length)) * stretch.length);
    }
    adopt(rhythm, stretch.every, false);
  } else if (rhythm.every === null && rhythm.streak >= CONVINCING_STREAK) {
    const long = gaps.filter((gap) => gap >= LONG_GAP).slice(-4);
    const shortest = Math.min(...long);
    adopt(rhythm, shortest, Math.max(...long) > shortest * (1 + ON_TIME));
  }
}

function adopt(rhythm: Rhythm, every: number, uneven: boolean): void {
  const gaps = rhythm.gaps.filter((gap) => isNear(gap, every, ON_TIME));
  Object.assign(rhythm, { every, uneven, gaps, streak: 0 });
}
