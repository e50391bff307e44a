import type { Json } from "@/core/json/value";
import { momentIn } from "@/core/values/cell";
import { convert, FRACTION } from "@/core/values/convert";
import { uncertainZone, type Moment } from "@/core/values/date";
import { formatExact } from "@/core/values/format";
import type { Quantity } from "@/core/values/number";
import { readQuantity, readShare } from "@/core/values/quantity";
import { soleItem, textOf } from "@/core/values/text";
import type { Column } from "@/core/view/blocks";

/** A spreadsheet cell: a value that formulas can use, and the format that shows its unit. */
export interface TypedCell {
  value: string | number | boolean | Date | null;
  format?: string;
}

/** Spreadsheets keep 15 digits, and count days wrongly or not at all before March 1900. */
const MOST_DIGITS = 15;
const EARLIEST = Date.UTC(1900, 2, 1);

export function typedCell(cell: Json, column: Column): TypedCell {
  if (cell === null || typeof cell === "boolean") return { value: cell };
  const moment = momentIn(column, cell);
  if (moment && moment.ms >= EARLIEST && !uncertainZone(soleItem(cell)))
    return { value: new Date(moment.ms), format: dateFormat(moment) };

  const quantity =
    column.type === "number" || typeof cell === "number" ? readQuantity(cell, column.decimal) : null;
  if (!quantity || losesDigits(cell, quantity.value)) return { value: textOf(cell) };
  const share = typeof cell === "string" ? readShare(cell, column.decimal) : null;
  return share ? { value: share.part, format: `General${literal(share.rest)}` } : numberCell(quantity, cell);
}

function dateFormat({ kind, ms, zoneless }: Moment): string {
  if (kind === "date") return "yyyy-mm-dd";
  return `yyyy-mm-dd hh:mm:ss${ms % 1000 === 0 ? "" : ".000"}${zoneless ? "" : ' "UTC"'}`;
}

function losesDigits(cell: Json, value: number): boolean {
  if (Number.isSafeInteger(value) && Math.abs(value) >= 10 ** MOST_DIGITS) return true;
  return typeof cell === "string" && cell.replace(/\D/g, "").replace(/^0+/, "").length > MOST_DIGITS + 2;
}

function numberCell({ value, unit }: Quantity, sent: Json): TypedCell {
  if (unit === FRACTION) return numberCell({ value: convert(value, unit, "%") ?? value, unit: "%" }, null);
  const exact = formatExact(Number(value.toPrecision(MOST_DIGITS)));
  const needed = exact.split(".")[1]?.length ?? 0;
  // Text keeps its trailing zeros: "1.10" may be a version.
  const written = Number(sent) === value ? (/\.(\d+)$/.exec(String(sent))?.[1]?.length ?? 0) : 0;
  const decimals = Math.max(needed, Math.min(written, typeof sent === "string" ? MOST_DIGITS : 0));
  const fraction = (least: number): string =>
    decimals === 0 ? "" : `.${"0".repeat(Math.max(decimals, least))}`;
  if (exact.includes("e"))
    return unit === null ? { value } : { value, format: `0.##############E+0 ${literal(unit)}` };
  // The general format shows eleven characters, and rounds or uses powers of ten past that.
  if (unit === null)
    return exact.replaceAll(",", "").length > 11 || decimals > needed
      ? { value, format: `0${fraction(1)}` }
      : { value };

  const isMoney = /^[A-Z]{0,2}\p{Sc}$/u.test(unit);
  const digits = `#,##0${fraction(isMoney ? 2 : 1)}`;
  if (unit === "%") return { value: Number((value / 100).toPrecision(MOST_DIGITS)), format: `${digits}%` };
  return { value, format: isMoney ? literal(unit) + digits : `${digits} ${literal(unit)}` };
}

function literal(text: string): string {
  return `"${text.replaceAll('"', "")}"`;
}
