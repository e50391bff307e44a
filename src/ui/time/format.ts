import { DAY, HOUR, MINUTE, WEEK } from "@/core/time";

// Each function takes an ISO date or time. A date alone, or a time with no "Z", reads the same in every zone.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** Times are shown in UTC until the page runs in a browser, whose zone the server cannot know. */
export type Zone = "utc" | "local";

export function isDateOnly(iso: string): boolean {
  return !iso.includes("T");
}

function isZoneless(iso: string): boolean {
  return /T[\d:.]+$/.test(iso);
}

/** A Date whose UTC fields read as a clock in `zone` does. */
function wallClock(iso: string, zone: Zone): Date {
  const date = new Date(isZoneless(iso) ? `${iso}Z` : iso);
  if (zone === "utc" || isDateOnly(iso) || isZoneless(iso)) return date;
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
}

function dayAndMonth(clock: Date): string {
  return `${clock.getUTCDate()} ${MONTHS[clock.getUTCMonth()]}`;
}

/** Its day, counted from 1970. */
export function dayNumber(iso: string, zone: Zone): number {
  return Math.floor(wallClock(iso, zone).getTime() / DAY);
}

/** "21 Dec" */
export function formatDay(iso: string, zone: Zone): string {
  return dayAndMonth(wallClock(iso, zone));
}

/** "21 Dec 2026" */
export function formatDate(iso: string, zone: Zone): string {
  const clock = wallClock(iso, zone);
  return `${dayAndMonth(clock)} ${clock.getUTCFullYear()}`;
}

/** "Monday, 21 Dec 2026" */
export function formatLongDate(iso: string, zone: Zone): string {
  return `${WEEKDAYS[wallClock(iso, zone).getUTCDay()]}, ${formatDate(iso, zone)}`;
}

/** "14:05" */
export function formatClock(iso: string, zone: Zone): string {
  return wallClock(iso, zone).toISOString().slice(-13, -8);
}

/** "21 Dec 2026, 14:05", or the date alone if that is all there is. */
export function formatDateTime(iso: string, zone: Zone): string {
  return isDateOnly(iso) ? formatDate(iso, zone) : `${formatDate(iso, zone)}, ${formatClock(iso, zone)}`;
}

/** ":09", or nothing on the full minute. */
export function secondsOf(iso: string): string {
  return /T\d\d:\d\d(:(?!00)\d\d)/.exec(iso)?.[1] ?? "";
}

/** "21 Dec 2026, 14:05:09" */
export function formatToSecond(iso: string, zone: Zone): string {
  return formatDateTime(iso, zone) + secondsOf(iso);
}

const exact = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "long" });

/** To the second, with the name of the reader's zone. */
export function formatExact(iso: string): string {
  if (isZoneless(iso)) return `${formatToSecond(iso, "utc")}, time zone not known`;
  return isDateOnly(iso) ? formatLongDate(iso, "utc") : exact.format(new Date(iso));
}

const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
] as const;

/** "5m ago", "in 2d" */
export function formatRelative(iso: string, now: number): string {
  const ahead = Date.parse(iso) - now;
  const unit = UNITS.find(([, length]) => Math.abs(ahead) >= length);
  return unit ? relative.format(Math.trunc(ahead / unit[1]), unit[0]) : "just now";
}

export interface PeriodEnds {
  start: string | null;
  end: string | null;
  /** It follows other words, as in "Compared with the period until 1 Dec". */
  inSentence?: boolean;
}

/** "21–27 Dec". Says once what both ends share, and gives the year only when it is over half a year away. */
export function formatPeriod({ start, end, inSentence }: PeriodEnds, zone: Zone, now: number): string {
  const isNear = [start, end].every((iso) => !iso || Math.abs(Date.parse(iso) - now) < 26 * WEEK);
  const day = (iso: string): string => (isNear ? formatDay : formatDate)(iso, zone);
  const moment = (iso: string): string =>
    isDateOnly(iso) ? day(iso) : `${day(iso)}, ${formatClock(iso, zone)}`;

  if (!start) return end ? `${inSentence ? "the period until" : "Until"} ${moment(end)}` : "";
  if (!end) return `${inSentence ? "the period from" : "From"} ${moment(start)}`;
  if (start === end) return moment(start);
  if (!isDateOnly(start) || !isDateOnly(end)) {
    const withinDay = !isDateOnly(start) && !isDateOnly(end) && day(start) === day(end);
    return withinDay ? `${moment(start)}–${formatClock(end, zone)}` : `${moment(start)} – ${moment(end)}`;
  }
  const [first, last] = [new Date(start), new Date(end)];
  if (first.getUTCFullYear() !== last.getUTCFullYear()) return `${day(start)} – ${day(end)}`;
  return first.getUTCMonth() === last.getUTCMonth()
    ? `${first.getUTCDate()}–${day(end)}`
    : `${dayAndMonth(first)} – ${day(end)}`;
}
