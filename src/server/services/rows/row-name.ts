import { findRow, identityOf, keyColumnsOf, rowNames, withoutNumber } from "@/core/rows/names";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import { byField, fieldOfBlock, tablesOf } from "@/core/rows/tables-of";
import type { OpenReport } from "@/server/services/views/open";

/** Runs on the thread that holds the report. Undefined if it has no such row. */
export function rowName(
  { view }: OpenReport,
  { block, index, keys }: { block?: string; index: number; keys: RowKeys },
): { block: string; row: string } | undefined {
  const [field, table] = [...byField(tablesOf(view))].find(([, { id }]) => id === (block ?? id)) ?? [];
  const row = table && rowNames(table, keyColumnsOf(table, keyAt(keys, field ?? "")))[index];
  return table && row !== undefined ? { block: table.id, row } : undefined;
}

/** The row of this name, as the report spells it, with its table. Undefined if it has none. */
export function findNamedRow(
  { view }: OpenReport,
  { block, row, keys }: { block?: string; row: string; keys: RowKeys },
): { block: string; field: string; row: string } | undefined {
  const tables = [...byField(tablesOf(view))];
  const [field, table] =
    tables.find(([, { id }]) => id === (block ?? id)) ??
    tables.find(([each]) => each === fieldOfBlock(block ?? "")) ??
    [];
  if (!table || field === undefined) return undefined;
  const names = rowNames(table, keyColumnsOf(table, keyAt(keys, field)));
  // The series may know as "Cedar (2)" a row that has no namesake in this report.
  const name =
    names[findRow(names, row)] ?? (findRow(names, withoutNumber(row)) < 0 ? undefined : row.trim());
  return name === undefined ? undefined : { block: table.id, field, row: name };
}

/** Where these rows of the series stand in this report. Each is given by its table's field and its identity. */
export function locateRows(
  { view }: OpenReport,
  { rows, keys }: { rows: { field: string; identity: string }[]; keys: RowKeys },
): { block: string; index: number }[] {
  return [...byField(tablesOf(view))].flatMap(([field, table]) => {
    const wanted = new Set(rows.flatMap((row) => (row.field === field ? row.identity : [])));
    if (wanted.size === 0) return [];
    const names = rowNames(table, keyColumnsOf(table, keyAt(keys, field)));
    return names.flatMap((name, index) => (wanted.has(identityOf(name)) ? { block: table.id, index } : []));
  });
}
