import { type Field, fieldAt } from "@/core/fields/field";
import { memoizeByKey } from "@/core/memoize";
import { wordsOf } from "@/core/values/label";
import type { Column, Row } from "@/core/view/blocks";

export interface Table {
  columns: Column[];
  rows: Row[];
  /** The index of the column that the sender named as identifying a row. */
  key: number | null;
}

/** The names of the columns that together identify a row. None means that only the whole row does. */
export type RowKey = string[];

const nameOfKey = memoizeByKey((key) => wordsOf(key).join(" ").toLowerCase());

/** What a column is known by, whatever its case or separators: `ticketId` and `ticket_id` are "ticket id". */
export function columnName({ key }: Pick<Column, "key">): string {
  return nameOfKey(key.slice(0, 200));
}

/** Where the key's columns are, or null if one is missing. The key may be spelled in any case. */
export function findColumns(columns: Pick<Column, "key">[], key: RowKey): number[] | null {
  const known = columns.map(columnName);
  const indexes = key.map((name) => known.indexOf(columnName({ key: name })));
  return indexes.includes(-1) ? null : indexes;
}

/** A column as a field of its table, which is how limits and settings know it. */
export function columnField({ key, label }: Pick<Column, "key" | "label">): Field {
  return { field: fieldAt(key.split(".")), path: key, label };
}
