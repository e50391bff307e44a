import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import type { Column } from "@/core/view/blocks";
import { countsRows, describesRun, hasRole, isCheckTime, ranksRows } from "./column-roles";
import { pairUp, type Partners } from "./pairing";
import { isSameValue } from "./same-value";
import { columnName, type Table } from "./table";

/** For each later column, its place among the earlier ones. */
export function pairColumns(before: Column[], after: Column[]): Partners {
  const keys = (columns: Column[]): string[] => columns.map(({ key }) => key);
  return pairUp(before.map(columnName), after.map(columnName), pairUp(keys(before), keys(after)));
}

export interface Cell {
  column: Column;
  value: Json;
}

/** Whether a reader would call two cells the same, as `1200 ms` and `1.2 s` are. */
export function isSameCell(before: Cell, after: Cell): boolean {
  if (isSameValue(before.value, after.value)) return true;
  const [was, is] = [quantityIn(before.column, before.value), quantityIn(after.column, after.value)];
  return was !== null && is !== null && convert(was.value, was.unit, is.unit) === is.value;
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
