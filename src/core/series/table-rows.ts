import type { Field } from "@/core/fields/field";
import { keyColumnsOf, rowNames } from "@/core/rows/names";
import { keyAt, rowKeysOf } from "@/core/rows/series-key";
import { columnField, type Table } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import type { Column } from "@/core/view/blocks";
import { meaningOf } from "@/core/view/shapes/keys";
import type { TableOutline } from "./outline";
import type { SeriesState } from "./state";

/** A table with the names of its rows, and the columns whose numbers can be watched. */
export interface NamedTable extends Table {
  names: string[];
  measures: Measure[];
}

/** A column of numbers, as a field of its table. */
export interface Measure extends Field {
  index: number;
  column: Column;
}

/** Several rules and the search for unusual rows may all read one table. */
const alreadyRead = new WeakMap<TableOutline, NamedTable>();

/** Reads a table's rows, which costs time in proportion to its size. */
export function readRows(outline: TableOutline, state: SeriesState): NamedTable {
  const known = alreadyRead.get(outline);
  if (known) return known;

  const table = JSON.parse(outline.content) as Table;
  const keyColumns = keyColumnsOf(table, keyAt(rowKeysOf(state), fieldOfBlock(outline.id)));
  const measures = table.columns
    .map((column, index) => ({ index, column, ...columnField(column) }))
    .filter(({ index, column }) => column.type === "number" && !keyColumns.includes(index));
  const named = { names: rowNames(table, keyColumns), measures, ...table };
  alreadyRead.set(outline, named);
  return named;
}

/** What a column's key says of the numbers under it. */
export function columnOfKey(key: string): Pick<Column, "key" | "label" | "unit"> {
  const { label, measure } = meaningOf(key);
  return { key, label: measure?.label ?? label, unit: measure?.unit ?? null };
}

/** The table with this id, whatever wrappers or spelling its keys have now. */
export function findTable<Found extends { id: string }>(tables: Found[], id: string): Found | undefined {
  const field = fieldOfBlock(id);
  return tables.find((each) => each.id === id) ?? tables.find((each) => fieldOfBlock(each.id) === field);
}
