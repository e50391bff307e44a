import type { Json } from "@/core/json/value";
import type { DateOrder } from "@/core/values/date";

const YEAR_LAST = /^(\d\d?)[-/](\d\d?)[-/]\d{4}(?!\d)/;

/** `03/04/2026` reads two ways, but not in a column with `30/04/2026`. */
export function dateOrderOf(cells: Json[]): DateOrder | undefined {
  const parts = cells.map((cell) => (typeof cell === "string" ? YEAR_LAST.exec(cell.trim()) : null));
  const [isDayFirst, isMonthFirst] = [1, 2].map((place) => parts.some((each) => Number(each?.[place]) > 12));
  return isDayFirst === isMonthFirst ? undefined : isDayFirst ? "dmy" : "mdy";
}

export function hasYearLast(cell: Json): boolean {
  return typeof cell === "string" && YEAR_LAST.test(cell.trim());
}
