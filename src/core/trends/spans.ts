import { dateOf } from "@/core/time";
import { offsetAt } from "@/core/timezone";

export const SPANS = {
  today: "Today",
  week: "This week",
  month: "This month",
  last_month: "Last month",
  year: "This year",
};
export type Span = keyof typeof SPANS;

/** A span's first day and the day after its last, on the calendar of `timezone`. Weeks start on Monday. */
export function datesOf(span: Span, now: number, timezone: string): { since: string; until: string } {
  const clock = new Date(now + offsetAt(now, timezone));
  const [year, month, day] = [clock.getUTCFullYear(), clock.getUTCMonth(), clock.getUTCDate()];
  const monday = day - ((clock.getUTCDay() + 6) % 7);
  const date = (inMonth: number, onDay = 1): string => dateOf(Date.UTC(year, inMonth, onDay));
  return {
    today: { since: date(month, day), until: date(month, day + 1) },
    week: { since: date(month, monday), until: date(month, monday + 7) },
    month: { since: date(month), until: date(month + 1) },
    last_month: { since: date(month - 1), until: date(month) },
    year: { since: date(0), until: date(12) },
  }[span];
}
