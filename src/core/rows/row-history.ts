import { stepOf } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import type { Column, Row } from "@/core/view/blocks";
import { isSameCell } from "./cells";
import { ignoredColumns, keyColumnsOfChunk, readChunk } from "./chunks";
import { mayBeStamp } from "./column-roles";
import { cellsByKey, type ColumnUnion } from "./column-union";
import { findRow, rowNames } from "./names";
import type { RowEntry } from "./schemas";
import type { RowKey } from "./table";

/** A row as one report had it. */
export interface FoundRow {
  columns: Column[];
  cells: Row;
  /** The columns whose moves are no change. */
  ignored: number[];
}

export function findRowInChunk(query: { content: string; name: string; key?: RowKey }): FoundRow | null {
  const chunk = readChunk(query.content);
  const cells = chunk.rows[findRow(rowNames(chunk, keyColumnsOfChunk(chunk, query.key)), query.name)];
  return cells ? { columns: chunk.columns, cells, ignored: ignoredColumns(chunk) } : null;
}

/** The row laid out in the union's columns, which it joins. */
export function inUnion(union: ColumnUnion, { columns, cells, ignored }: FoundRow): FoundRow {
  const places = union.add(columns);
  return {
    columns: union.columns,
    cells: union.layOut(cells, columns, places),
    ignored: ignored.map((at) => places[at] ?? -1),
  };
}

/** What a report says of a row, given the report before it. Both are in one union. Null if neither has the row. */
export function entryOf(
  before: FoundRow | null,
  after: FoundRow | null,
): Pick<RowEntry, "state" | "cells" | "before"> | null {
  if (!after) return before && { state: "gone", cells: {} };
  const { columns } = after;
  const cells = cellsByKey(columns, after.cells);
  if (!before) return { state: "added", cells };

  // A column that only one of the reports has changes no row.
  const changed = columns.flatMap((column, at): [string, Json][] => {
    const [was, is] = [before.cells[at], after.cells[at]];
    const isIgnored = mayBeStamp(column) || (before.ignored.includes(at) && after.ignored.includes(at));
    return was === undefined || is === undefined || isIgnored || isSameCell(column, was, is)
      ? []
      : [[column.key, was]];
  });
  if (changed.length === 0) return { state: "same", cells };
  return { state: "changed", cells, before: Object.fromEntries(changed) };
}

/** A row's numbers, each a metric that is known by its column. */
export function numbersOf({ columns, cells }: FoundRow): Metric[] {
  return columns.flatMap((column, at): Metric[] => {
    const quantity = quantityIn(column, cells[at] ?? null, cells);
    if (!quantity) return [];
    const { key, label } = column;
    return [
      { field: stepOf(key), path: key, label, kind: "cell", value: quantity.value, unit: quantity.unit },
    ];
  });
}
