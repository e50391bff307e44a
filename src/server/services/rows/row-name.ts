import { keyColumnsOf, rowNames } from "@/core/rows/names";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import { byField, tablesOf } from "@/core/rows/tables-of";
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
