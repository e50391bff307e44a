import { stepOf } from "@/core/fields/field";
import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import { unitNamed } from "@/core/values/measure";
import type { Quantity } from "@/core/values/number";
import type { Column, Row } from "@/core/view/blocks";
import { countsRows, describesRun, hasRole, isCheckTime, ranksRows } from "./column-roles";
import { pairUp, type Partners } from "./pairing";
import { isSameValue } from "./same-value";
import { columnName, type Table } from "./table";

/** For each later column, its place among the earlier ones: by its key, then whatever its case or unit suffix. */
export function pairColumns(before: Column[], after: Column[]): Partners {
  const namings = [({ key }: Column): string => key, columnName, ({ key }: Column): string => stepOf(key)];
  return namings.reduce((paired: Partners, name) => pairUp(before.map(name), after.map(name), paired), []);
}

/** Where a cell stands. Its row matters where each row names its own currency or unit. */
interface CellPlace {
  column: Column;
  row: Row;
}

/** A cell, so written that it means the same in another report's column and row. */
export function restate(cell: Json, from: CellPlace, to: CellPlace): Json {
  const unitAt = ({ column, row }: CellPlace): string | null =>
    column.unit_column === undefined ? column.unit : unitNamed(row[column.unit_column] ?? null, column.unit);
  const [was, unit] = [unitAt(from), unitAt(to)];
  const hasOtherUnit = was !== unit && was !== null && unit !== null;
  const mayDiffer = hasOtherUnit || (from.column.decimal !== to.column.decimal && typeof cell !== "number");
  const quantity = mayDiffer ? quantityIn(from.column, cell, from.row) : null;
  if (!quantity || isSameQuantity(quantity, quantityIn(to.column, cell, to.row))) return cell;
  return convert(quantity.value, quantity.unit, unit) ?? formatNumber(quantity.value, quantity.unit);
}

/** A row laid out in other columns. `places` says where each of its cells goes; the rest are left as holes. */
export function restateRow(row: Row, from: Column[], to: Column[], places: Partners): Row {
  const moved: Row = [];
  places.forEach((place = -1, at) => {
    if (to[place]) moved[place] = row[at] ?? null;
  });
  from.forEach((column, at) => {
    const place = places[at] ?? -1;
    const target = to[place];
    if (target) moved[place] = restate(row[at] ?? null, { column, row }, { column: target, row: moved });
  });
  return moved;
}

/** Whether a reader would call two cells of a column the same, as `1200 ms` and `1.2 s` are. */
export function isSameCell(column: Column, before: Json, after: Json, row: Row): boolean {
  return (
    isSameValue(before, after) ||
    isSameQuantity(quantityIn(column, before, row), quantityIn(column, after, row))
  );
}

function isSameQuantity(a: Quantity | null, b: Quantity | null): boolean {
  return a !== null && b !== null && convert(a.value, a.unit, b.unit) === b.value;
}

/** The columns that move although nothing happened to the row: a "last checked" time, a run's id, the row's number. */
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
