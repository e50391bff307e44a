import { stringify } from "csv-stringify/sync";
import type { Json } from "@/core/json/value";
import { momentIn } from "@/core/values/cell";
import { readNumber } from "@/core/values/number";
import { textOf } from "@/core/values/text";
import type { Column } from "@/core/view/blocks";
import { columnHeading, type Sheet } from "./sheet";

const FORMULA = /^(?:[\t\r]|\s*[=+@＝＋＠－-].)/s;
const SIGNED_AMOUNT = /^[-+]\p{Sc}?[\d.,]+(?:e[-+]?\d+)?%?$/iu;
/** A spreadsheet would lose digits of these as numbers. LibreOffice can be told to take what is quoted for text. */
const CODE = /^(?:0\d+|\d{16,})$/;

/** With a byte-order mark, without which Excel garbles accents. */
export function csvOf(sheet: Sheet): string {
  const header = sheet.columns.map((_, at) => asText(columnHeading(sheet, at)));
  const rows = sheet.rows.map((row) => sheet.columns.map((column, at) => fieldOf(row[at] ?? null, column)));
  return `\ufeff${stringify([header, ...rows], { record_delimiter: "\r\n", quoted_match: [/[\r\n;\t]/, CODE] })}`;
}

function fieldOf(cell: Json, column: Column): string {
  if (typeof cell !== "number") return asText(textOf(cell));
  return momentIn(column, cell)?.iso ?? String(cell);
}

/** A spreadsheet would run text that opens like a formula. A negative amount is no formula. */
function asText(text: string): string {
  return FORMULA.test(text) && !(SIGNED_AMOUNT.test(text) && readNumber(text, ",")) ? `'${text}` : text;
}
