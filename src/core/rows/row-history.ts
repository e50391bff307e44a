import { stepOf } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import type { Json } from "@/core/json/value";
import { quantityIn } from "@/core/values/cell";
import { isSameCell, restate } from "./cells";
import { ignoredColumns, keyColumnsOfChunk, readChunk } from "./chunks";
import { mayBeStamp } from "./column-roles";
import { cellsByKey, type ColumnUnion } from "./column-union";
import { identityOf, keyTextOf, rowNames, withoutNumber } from "./names";
import { MOST_NAMESAKES, namesInSeries, type RowWithColumns } from "./namesakes";
import type { RowEntry } from "./schemas";
import type { RowKey } from "./table";

/** A row as one report had it. */
export interface FoundRow extends RowWithColumns {
  /** The columns whose moves are no change. */
  ignored: number[];
}

export interface NamedRow extends FoundRow {
  /** Its name in the series, and the name that its report alone would give it. */
  name: string;
  ownName: string;
}

interface ChunkQuery {
  content: string;
  name: string;
  key?: RowKey;
  /** The rows that this found in later reports, each as it was last seen. */
  later: Map<string, RowWithColumns>;
}

/** The row of this name and its namesakes. */
export function findRowsInChunk({ content, name: asked, key, later }: ChunkQuery): NamedRow[] {
  const chunk = readChunk(content);
  const keyColumns = keyColumnsOfChunk(chunk, key);
  const [identity, shared] = [identityOf(asked), withoutNumber(asked)];
  const rows = chunk.rows.filter((row) => withoutNumber(keyTextOf(row, keyColumns)) === shared);
  if (rows.length === 0) return [];

  const [table, ignored] = [{ ...chunk, rows }, ignoredColumns(chunk)];
  const ownNames = rowNames(table, keyColumns);
  return namesInSeries(table, keyColumns, (each) => later.get(each)).flatMap((name, at) => {
    const [ownName = "", cells = []] = [ownNames[at], rows[at]];
    const number = Number(/\((\d+)\)$/.exec(name.slice(shared.length))?.[1] ?? 1);
    const isNeeded = number <= MOST_NAMESAKES || [name, ownName].map(identityOf).includes(identity);
    return isNeeded ? [{ name, ownName, columns: chunk.columns, cells, ignored }] : [];
  });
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
    if (was === undefined || is === undefined || isIgnored) return [];
    const earlier = restate(was, { column, row: before.cells }, { column, row: after.cells });
    return isSameCell(column, earlier, is, after.cells) ? [] : [[column.key, earlier]];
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
