import { formatNumber } from "@/core/values/format";
import { readNumber } from "@/core/values/number";
import type { Row } from "@/core/view/blocks";

/** One tiny value should not give every other a tail of zeros. */
const MOST_DECIMALS = 3;
const FIGURE = /(\d[\d,]*)(?:\.(\d+))?(e[-+]\d+)?/;

/** How many decimals a column's figures need for their points to line up. */
export function decimalsOf(rows: Row[], column: number, unit: string | null): number {
  return rows.reduce((most, row) => {
    const number = readNumber(row[column] ?? null);
    const length = (number && FIGURE.exec(formatNumber(number.value, number.unit ?? unit))?.[2]?.length) ?? 0;
    return length > MOST_DECIMALS ? most : Math.max(most, length);
  }, 0);
}

/** "$4,800" to two decimals is "$4,800.00". Nothing is ever rounded away. */
export function padDecimals(text: string, decimals: number): string {
  if (decimals === 0) return text;
  return text.replace(FIGURE, (figure, whole: string, fraction = "", exponent?: string) =>
    exponent ? figure : `${whole}.${fraction.padEnd(decimals, "0")}`,
  );
}
