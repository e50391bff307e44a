import type { Json } from "@/core/json/value";
import type { Column, Row } from "@/core/view/blocks";
import { pairColumns, restateRow } from "./cells";

const MAX_COLUMNS = 1000;

/** The columns of a table through several reports. Given the newest first, each column keeps its newest form. */
export class ColumnUnion {
  constructor(readonly columns: Column[] = []) {}

  /** Takes in one report's columns, and returns where each is in the union, or -1 if there was no room. */
  add(columns: Column[]): number[] {
    const known = this.columns.length;
    const partners = pairColumns(this.columns, columns);
    const places = columns.map(
      (column, at) =>
        partners[at] ?? (this.columns.length < MAX_COLUMNS ? this.columns.push(column) - 1 : -1),
    );
    for (const [at, column] of this.columns.entries()) {
      if (at >= known && column.unit_column !== undefined)
        this.columns[at] = { ...column, unit_column: places[column.unit_column] };
    }
    return places;
  }

  /** A row of those columns, laid out in the union's. A column that its report lacked is left as a hole. */
  layOut(row: Row, columns: Column[], places: number[]): Row {
    return restateRow(row, columns, this.columns, places);
  }
}

/** A row's cells under their columns' keys. */
export function cellsByKey(columns: Column[], row: Row): Record<string, Json> {
  return Object.fromEntries(row.flatMap((cell, at) => [[columns[at]?.key ?? "", cell]]));
}
