import type { Json } from "@/core/json/value";
import { convert, FRACTION } from "./convert";
import { currencyOf } from "./currency";
import { readMoment, type DateOrder, type Moment } from "./date";
import type { DecimalMark } from "./decimal-mark";
import { formatExact, formatSent, withUnit } from "./format";
import { unitNamed } from "./measure";
import type { Quantity } from "./number";
import { readQuantity } from "./quantity";
import { soleItem, textOf } from "./text";

/** What was decided for a whole column, and so holds for each of its cells. */
export interface ColumnReading {
  type: string;
  unit: string | null;
  unit_column?: number;
  decimal?: DecimalMark;
  date_order?: DateOrder;
  exact?: boolean;
}

/** A cell's number and its own unit. `row` is needed where each row names its currency or unit. */
export function quantityIn(column: ColumnReading, cell: Json, row?: Json[]): Quantity | null {
  const quantity = column.type === "number" ? readQuantity(cell, column.decimal) : null;
  if (!quantity || quantity.unit !== null) return quantity;
  if (column.unit_column === undefined) return { value: quantity.value, unit: column.unit };
  return { value: quantity.value, unit: unitNamed(row?.[column.unit_column] ?? null, column.unit) };
}

/** A cell's number in the column's unit, or null if it has none or cannot be converted. */
export function numberIn(column: ColumnReading, cell: Json): number | null {
  const quantity = quantityIn(column, cell);
  return quantity && convert(quantity.value, quantity.unit, column.unit);
}

export function momentIn(column: ColumnReading, cell: Json): Moment | null {
  return column.type === "date" ? readMoment(soleItem(cell), column.date_order) : null;
}

/** A cell as the page words it, dates aside: text as it was written, and a number grouped, with its unit. */
export function cellText(column: ColumnReading, cell: Json, row?: Json[]): string {
  const quantity = quantityIn(column, cell, row);
  if (!quantity) return textOf(cell);
  if (typeof cell === "string") return writtenText(cell, quantity);
  return (column.exact ? formatExact : formatSent)(quantity.value, quantity.unit);
}

/** Text as it was written. Bare digits gain the unit that was given apart from them. */
export function writtenText(text: string, { value, unit }: Quantity): string {
  if (unit === null || !/^[-+−]?[\d.,'’\s]+$/.test(text.trim())) return text;
  if (unit === FRACTION) return formatExact(value, unit);
  return currencyOf(unit)?.parts === 100 && /^-?\d+$/.test(text.trim())
    ? formatExact(value, unit)
    : withUnit(text.trim(), unit);
}
