import { formatNumber } from "@/core/values/format";
import type { Tile } from "@/core/view/blocks";

export const NO_VALUE = "—";

/** "1 row", "40,000 rows" */
export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "12 of 40,000 rows", or "40,000 rows" when that is all of them. */
export function shareOf(part: number, whole: number, noun: string): string {
  return part === whole ? countOf(whole, noun) : `${formatNumber(part)} of ${countOf(whole, noun)}`;
}

export function tileText({ value, unit }: Tile): string {
  if (value === null) return NO_VALUE;
  return typeof value === "number" ? formatNumber(value, unit) : [value, unit].join(" ").trim();
}

export function shortAddress(url: string): string {
  return url.replace(/^https?:\/\/(?:www\.)?/i, "").replace(/\/$/, "");
}
