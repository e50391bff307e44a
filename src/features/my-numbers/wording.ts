import type { Show, WallNumber } from "@/core/my-numbers/schemas";
import { shortTileText } from "@/features/blocks/values/wording";

export const SHOWS: Record<Show, { choice: string; span: string; earlier: string }> = {
  latest: { choice: "Latest value", span: "", earlier: "" },
  today: { choice: "Sum for today", span: "today", earlier: "yesterday" },
  week: { choice: "Sum for this week", span: "this week", earlier: "last week" },
  month: { choice: "Sum for this month", span: "this month", earlier: "last month" },
};

export const CAVEATS: Record<NonNullable<WallNumber["caveat"]>, string> = {
  late: "Late",
  missing: "Not in the latest report",
  stale: "Stale",
  other_units: "Other units left out",
  expired: "Expired reports left out",
  too_many: "Too many series to total",
};

export const valueText = ({ name, show, value, unit, text, caveat }: WallNumber): string =>
  value === null && show !== "latest" && !caveat
    ? "None yet"
    : shortTileText({ label: name, value, unit, text });

/** It is absent, or not to be trusted. */
export const isFaint = ({ value, caveat }: WallNumber): boolean => value === null || caveat !== null;

/** What a sum's change is measured from. Empty where no change is shown. */
export function comparisonOf({ show, value, before }: WallNumber): string {
  const hasMoved = value !== null && before !== null && value !== before;
  return show !== "latest" && hasMoved ? `this point ${SHOWS[show].earlier}` : "";
}

/** The time of the latest report says nothing of a number which that report lacks. */
export const showsAge = ({ show, caveat }: WallNumber): boolean =>
  caveat === "late" || caveat === "stale" || (show === "latest" && caveat === null);
