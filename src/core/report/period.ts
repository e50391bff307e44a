import type { Json } from "@/core/json/value";
import { badRequest, quote } from "@/core/refusal";
import { DAY, HOUR, SECOND } from "@/core/time";
import { readDate, uncertainZone } from "@/core/values/date";

export interface Period {
  period_start: string | null;
  period_end: string | null;
}

/** A period is stored in UTC, where UTC+13 and UTC-11 look alike. Far more people live at the first. */
const FURTHEST_EAST = 13 * HOUR;

const isDateOnly = (iso: string): boolean => !iso.includes("T");

/** A moment as a caller spelled it, as a date or a UTC time. */
export function readDateArgument(field: string, sent: unknown): string {
  const reading = readDate(sent as Json);
  if (reading.kind === "ambiguous") {
    throw badRequest(`${field} ${quote(sent)} reads two ways. Write it year first, such as "2026-12-21".`);
  }
  if (reading.kind === "invalid") {
    throw badRequest(
      `${field} ${quote(sent)} is not a real date. Try "2026-12-21" or "2026-12-21T09:30:00Z".`,
    );
  }
  const zone = uncertainZone(sent as Json);
  if (zone) throw badRequest(`${field} ${quote(sent)}: ${zoneAdvice(zone)}`);
  return reading.iso;
}

function zoneAdvice(zone: string): string {
  return `${zone} does not name one time zone. Send an offset, such as "2026-12-21T09:30:00-06:00".`;
}

/** A report is not refused for a zone such as CST: its period keeps the date, which is certain. */
function readPeriodBound(field: string, sent: unknown, warnings: string[]): string | null {
  if (sent === undefined) return null;
  const zone = uncertainZone(sent as Json);
  const reading = readDate(sent as Json);
  if (!zone || !("iso" in reading)) return readDateArgument(field, sent);
  warnings.push(`${field} was kept as its date alone, since ${zoneAdvice(zone)}`);
  return reading.iso.slice(0, 10);
}

export function readPeriod(start: unknown, end: unknown, now: number, warnings: string[]): Period {
  const period_start = readPeriodBound("period_start", start, warnings);
  const period_end = readPeriodBound("period_end", end, warnings);

  if (period_start && period_end) {
    const lastMoment = Date.parse(period_end) + (isDateOnly(period_end) ? DAY - 1 : 0);
    if (Date.parse(period_start) > lastMoment) {
      throw badRequest(`period_start (${period_start}) is after period_end (${period_end}). Swap them.`);
    }
  }

  // Models often believe that it is another year. A day's slack allows for every time zone.
  const first = period_start ?? period_end;
  const last = period_end ?? period_start;
  const today = (): string => new Date(now).toISOString().slice(0, 10);
  if (first && Date.parse(first) > now + DAY) {
    warnings.push(`The period (${first}) is in the future: today is ${today()}. Check the date.`);
  } else if (last && Math.abs(now - Date.parse(last)) > 350 * DAY) {
    warnings.push(`The period (${last}) is about a year or more from today, ${today()}. Check the year.`);
  }
  return { period_start, period_end };
}

/** The first and last millisecond of a period. */
export interface Span {
  first: number;
  last: number;
}

/** The time that a period covers, which is the same for "2026-12-21" and for that day from 00:00:00 to 23:59:59. */
export function spanOf({ period_start, period_end }: Period): Span | null {
  const [start, end] = [period_start ?? period_end, period_end ?? period_start];
  if (start === null || end === null) return null;
  const [first, written] = [Date.parse(start), Date.parse(end)];
  // Some zones are a half or a quarter of an hour off UTC.
  const endsOnLastSecond = /:(?:14|29|44|59):59\.\d+Z$/.test(end);

  if (first === written) {
    const isWholeDay = first % DAY === 0 || end.includes("T23:59:59");
    const midnight = Math.floor(first / DAY) * DAY;
    return isWholeDay ? { first: midnight, last: midnight + DAY - 1 } : { first, last: first };
  }
  if (isDateOnly(end)) return { first, last: written + DAY - 1 };
  if (!endsOnLastSecond) return { first, last: written - 1 };

  // Whole days in the sender's zone, give or take a change of the clocks, are those dates.
  const after = Math.floor(written / SECOND + 1) * SECOND;
  const days = Math.round((after - first) / DAY);
  if (days === 0 || Math.abs(after - first - days * DAY) > HOUR) return { first, last: after - 1 };
  const midnight = Math.floor((first + FURTHEST_EAST) / DAY) * DAY;
  return { first: midnight, last: midnight + days * DAY - 1 };
}

/** Whether two periods are one, however each is spelled. One that gives only its start or its end need match only that. */
export function isSamePeriod(a: Period, b: Period): boolean {
  const [one, other] = [spanOf(a), spanOf(b)];
  if (!one || !other) return false;
  const [startsAlike, endsAlike] = [one.first === other.first, one.last === other.last];
  return (
    (startsAlike && endsAlike) ||
    (startsAlike && !(a.period_end && b.period_end) && Boolean(a.period_start && b.period_start)) ||
    (endsAlike && !(a.period_start && b.period_start) && Boolean(a.period_end && b.period_end))
  );
}

/** A report is charted at the end of its period, but never after it was filed. */
export function chartTimeOf({ period_start, period_end }: Period, filedAt: number): number {
  const last = period_end ?? period_start;
  return last ? Math.min(Date.parse(last), filedAt) : filedAt;
}
