import { dateOf } from "@/core/time";
import type { Summary } from "./summary";

/** What is kept of a report once it has expired: no text, and nothing that is known by a row's name. */
export function keptPartOf(summary: Summary): Summary {
  const fields = summary.fields
    .filter(({ kind }) => kind !== "cell")
    .map(({ field, path, label, kind, stats }) => ({ field, path, label, kind, stats }));
  return { ...summary, fields };
}

/** The UTC date under which one report's numbers are added to those of others. */
export function keptDayOf({ times, newest }: Summary): string {
  return dateOf(times?.[0] ?? newest.at);
}
