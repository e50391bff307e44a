import { MINUTE } from "@/core/time";

// People pick days in their own zone, while the URL holds moments, so that a link means the same everywhere.

/** When the local day begins that is `later` days after a date field's value. Null while that is half typed. */
export function startOfDay(day: string, later = 0): string | null {
  if (!/^[1-9]\d{3}-/.test(day)) return null;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + later);
  return start.toISOString();
}

/** `until` is exclusive, so the last day that it covers is the one just before it. */
export function lastMomentBefore(until: string): string | null {
  return new Date(Date.parse(until) - 1).toJSON();
}

/** The local day of a moment, as a date field's value; empty if it is no moment. */
export function dayOf(moment: string | null): string {
  const at = new Date(moment ?? NaN);
  return new Date(+at - at.getTimezoneOffset() * MINUTE).toJSON()?.slice(0, 10) ?? "";
}
