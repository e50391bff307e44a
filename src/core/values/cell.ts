import type { Json } from "@/core/json/value";
import { convert } from "./convert";
import { readMoment, type Moment } from "./date";
import { formatNumber } from "./format";
import { readNumber, type Quantity } from "./number";
import { textOf } from "./text";

/** What was decided for a whole column, and so holds for each of its cells. */
export interface ColumnReading {
  type: string;
  unit: string | null;
  unit_column?: number;
}

/** A cell's number and its own unit. `row` is needed where each row names its currency or unit. */
export function quantityIn(column: ColumnReading, cell: Json, row?: Json[]): Quantity | null {
  const quantity = column.type === "number" ? readNumber(cell) : null;
  if (!quantity || quantity.unit !== null) return quantity;
  const beside = column.unit_column === undefined ? null : row?.[column.unit_column];
  return { value: quantity.value, unit: typeof beside === "string" ? beside : column.unit };
}

/** A cell's number in the column's unit, or null if it has none or cannot be converted. */
export function numberIn(column: ColumnReading, cell: Json): number | null {
  const quantity = quantityIn(column, cell);
  return quantity && convert(quantity.value, quantity.unit, column.unit);
}

export function momentIn(column: ColumnReading, cell: Json): Moment | null {
  return column.type === "date" ? readMoment(cell) : null;
}

/** A cell as the page words it, dates aside: text as it was written, and a number grouped, with its unit. */
export function cellText(column: ColumnReading, cell: Json, row?: Json[]): string {
  const quantity = typeof cell === "number" ? quantityIn(column, cell, row) : null;
  return quantity ? formatNumber(quantity.value, quantity.unit) : textOf(cell);
}
