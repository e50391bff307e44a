import type { Period } from "@/core/report/period";

// A message is read later, and elsewhere, so its times are never relative and always name their zone.

const DAY = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

/** "21 Dec 2026" for a date, and "Mon 21 Dec, 14:05 UTC" for a time. */
export function describeMoment(iso: string, timeZone = "UTC"): string {
  if (!iso.includes("T")) return DAY.format(new Date(iso));
  const clock = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" } as const;
  return new Date(iso).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    ...clock,
    timeZone,
  });
}

export function describePeriod({ period_start, period_end }: Period): string {
  if (period_start && period_end && !(period_start + period_end).includes("T"))
    return DAY.formatRange(new Date(period_start), new Date(period_end));
  const ends = new Set([period_start, period_end].flatMap((iso) => (iso ? describeMoment(iso) : [])));
  return [...ends].join(" to ");
}
