import { currencyOf } from "@/core/values/currency";
import { formatSent } from "@/core/values/format";
import type { Row } from "@/core/view/blocks";

/** One long value should not give every other a tail of zeros. */
const MOST_DECIMALS = 2;
const FIGURE = /(\d[\d,]*)(?:\.(\d+))?(e[-+]\d+)?/;

/** How many decimals a column's numbers need for their points to line up. Text is never padded, so it has no say. */
export function decimalsOf(rows: Row[], column: number, unit: string | null): number {
  const lengths = rows
    .map((row) => row[column])
    .filter((cell) => typeof cell === "number")
    .map((cell) => FIGURE.exec(formatSent(cell, unit))?.[2]?.length ?? 0)
    .filter((length) => length <= MOST_DECIMALS)
    .sort((a, b) => b - a);
  // Cents are expected of money. Other numbers are padded only to what half of them have.
  return lengths[currencyOf(unit) ? 0 : Math.floor((lengths.length - 1) / 2)] ?? 0;
}

/** "$4,800" to two decimals is "$4,800.00". Nothing is ever rounded away. */
export function padDecimals(text: string, decimals: number): string {
  if (decimals === 0) return text;
  return text.replace(FIGURE, (figure, whole: string, fraction = "", exponent?: string) =>
    exponent ? figure : `${whole}.${fraction.padEnd(decimals, "0")}`,
  );
}
