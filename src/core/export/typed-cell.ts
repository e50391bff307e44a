import type { Json } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { readNumber, type Quantity } from "@/core/values/number";
import { textOf } from "@/core/values/text";
import type { Column } from "@/core/view/blocks";

/** A spreadsheet cell: a value that formulas can use, and the format that shows its unit. */
export interface TypedCell {
  value: string | number | boolean | Date | null;
  format?: string;
}

/** Spreadsheets keep 15 digits, and count days wrongly or not at all before March 1900. */
const MOST_EXACT = 1e15;
const EARLIEST = Date.UTC(1900, 2, 1);

export function typedCell(cell: Json, { type }: Column): TypedCell {
  if (cell === null || typeof cell === "boolean") return { value: cell };
  const moment = type === "date" ? readMoment(cell) : null;
  if (moment && moment.ms >= EARLIEST) {
    return {
      value: new Date(moment.ms),
      format: moment.kind === "date" ? "yyyy-mm-dd" : 'yyyy-mm-dd hh:mm:ss "UTC"',
    };
  }
  const quantity = type === "number" || typeof cell === "number" ? readNumber(cell) : null;
  const losesDigits =
    quantity && Number.isSafeInteger(quantity.value) && Math.abs(quantity.value) >= MOST_EXACT;
  return quantity && !losesDigits ? numberCell(quantity) : { value: textOf(cell) };
}

function numberCell({ value, unit }: Quantity): TypedCell {
  // The general format turns long whole numbers into powers of ten.
  if (unit === null)
    return Number.isSafeInteger(value) && Math.abs(value) >= 1e11 ? { value, format: "0" } : { value };
  const decimals = value.toFixed(8).replace(/0+$/, "").split(".")[1]?.length ?? 0;
  const isMoney = /^[A-Z]{0,2}\p{Sc}$/u.test(unit);
  const digits = decimals === 0 ? "#,##0" : `#,##0.${"0".repeat(Math.max(decimals, isMoney ? 2 : 1))}`;
  if (unit === "%") return { value: Number((value / 100).toPrecision(15)), format: `${digits}%` };
  return { value, format: isMoney ? `"${unit}"${digits}` : `${digits} "${unit}"` };
}
