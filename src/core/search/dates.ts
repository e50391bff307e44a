import type { Json } from "@/core/json/value";
import { DAY, MONTHS } from "@/core/time";
import { offsetAt } from "@/core/timezone";
import { readMoment, type Moment } from "@/core/values/date";
import { meaningOf } from "@/core/view/shapes/keys";
import { dayTerm } from "./query";

// A page words "2026-12-14T09:30:00Z" as "14 Dec 2026, 09:30", in its reader's time zone. People search for that.

const NUMERIC_DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d/;

/** The moment that a field holds, if it is one that a page would word differently. */
export function momentOf(key: string, value: Json): Moment | null {
  const mayBe =
    typeof value === "number"
      ? value >= 1e7 && meaningOf(key).time
      : typeof value === "string" && NUMERIC_DATE.test(value);
  return mayBe ? readMoment(value) : null;
}

/** "14 Dec 2026, 09:30". A date alone, or a time that names no zone, reads the same everywhere. */
export function wordingOf(
  { kind, ms, zoneless }: Pick<Moment, "kind" | "ms" | "zoneless">,
  timezone = "UTC",
): string {
  const clock = new Date(kind === "date" || zoneless ? ms : ms + offsetAt(ms, timezone));
  const day = dayWording(clock);
  return kind === "date"
    ? day
    : `${day}, ${clock.toISOString().slice(-13, clock.getUTCSeconds() === 0 ? -8 : -5)}`;
}

/** The index terms of a UTC day. A time also gets the days on either side, on which it falls in some zones. */
export function termsOfDay(day: number, isTime: boolean): string[] {
  const dates = (isTime ? [day, day - 1, day + 1] : [day]).map((each) => new Date(each * DAY));
  return [
    ...dayWording(new Date(day * DAY))
      .toLowerCase()
      .split(" "),
    ...dates.map((date) => dayTerm(date.getUTCMonth(), date.getUTCDate())),
  ];
}

function dayWording(date: Date): string {
  const month = MONTHS[date.getUTCMonth()] ?? "";
  return `${date.getUTCDate()} ${month.charAt(0).toUpperCase()}${month.slice(1, 3)} ${date.getUTCFullYear()}`;
}
