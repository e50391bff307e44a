import { stepOf } from "@/core/fields/field";
import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import type { Quantity } from "@/core/values/number";
import type { Column } from "@/core/view/blocks";
import { countsRows, describesRun, hasRole, isCheckTime, ranksRows } from "./column-roles";
import { pairUp, type Partners } from "./pairing";
import { isSameValue } from "./same-value";
import { columnName, type Table } from "./table";

/** For each later column, its place among the earlier ones: by its key, then whatever its case or unit suffix. */
export function pairColumns(before: Column[], after: Column[]): Partners {
  const namings = [({ key }: Column): string => key, columnName, ({ key }: Column): string => stepOf(key)];
  return namings.reduce((paired: Partners, name) => pairUp(before.map(name), after.map(name), paired), []);
}

/** A cell of one report's column, so written that it means the same under another report's column. */
export function restate(cell: Json, from: Column, to: Column): Json {
  const hasOtherUnit = from.unit !== to.unit && from.unit !== null && to.unit !== null;
  const quantity = hasOtherUnit || from.decimal !== to.decimal ? quantityIn(from, cell) : null;
  if (!quantity || (!hasOtherUnit && typeof cell === "number")) return cell;
  if (isSameQuantity(quantity, quantityIn(to, cell))) return cell;
  return convert(quantity.value, quantity.unit, to.unit) ?? formatNumber(quantity.value, quantity.unit);
}

/** Whether a reader would call two cells of a column the same, as `1200 ms` and `1.2 s` are. */
export function isSameCell(column: Column, before: Json, after: Json): boolean {
  return isSameValue(before, after) || isSameQuantity(quantityIn(column, before), quantityIn(column, after));
}

function isSameQuantity(a: Quantity | null, b: Quantity | null): boolean {
  return a !== null && b !== null && convert(a.value, a.unit, b.unit) === b.value;
}

/** The columns that move although nothing happened to the row: a time of looking, a run's id, the row's number. */
export function incidentalColumns({ columns, rows }: Table): number[] {
  return columns.flatMap((column, at) =>
    isCheckTime(column) || (column.type !== "date" && describesRun(column)) || countsRows(column, at, rows)
      ? [at]
      : [],
  );
}

/** The columns that rank the rows, where the table has other values that a rank could follow from. */
export function derivedRanks({ columns, rows }: Table): number[] {
  const ranks = columns.flatMap((column, at) => (ranksRows(column, at, rows) ? [at] : []));
  const isValue = (column: Column, at: number): boolean =>
    !ranks.includes(at) && (hasRole(column, "state") || (column.type === "number" && !isCheckTime(column)));
  return columns.some(isValue) ? ranks : [];
}
