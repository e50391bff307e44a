import type { Show, WallNumber } from "@/core/my-numbers/schemas";
import { tileText } from "@/features/blocks/values/wording";

export const SHOWS: Record<Show, { choice: string; before: string }> = {
  latest: { choice: "Latest value", before: "" },
  today: { choice: "Sum for today", before: "on this time yesterday" },
  week: { choice: "Sum for this week", before: "on this time last week" },
  month: { choice: "Sum for this month", before: "on this time last month" },
};

export const CAVEATS: Record<NonNullable<WallNumber["caveat"]>, string> = {
  late: "Late",
  missing: "Not in the latest report",
  stale: "Stale",
  other_units: "Other units left out",
  too_many: "Too many series to total",
};

export const valueText = ({ name, value, unit, text }: WallNumber): string =>
  tileText({ label: name, value, unit, text });
