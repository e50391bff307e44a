import { findRow, identityOf, keyColumnsOf, rowNames, withoutNumber } from "@/core/rows/names";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import { byField, fieldOfBlock, tablesOf } from "@/core/rows/tables-of";
import { jsonSize } from "@/core/view/json-size";
import { remember } from "@/server/services/views/cache";
import type { OpenReport } from "@/server/services/views/open";

/** One of a report's tables, with its field. */
type Found = [field: string, table: ReturnType<typeof tablesOf>[number]];

// These run on the thread that holds the report.

const tablesIn = ({ view }: OpenReport): Found[] => [...byField(tablesOf(view))];

/** By its id or else its field, and by default the first. */
function findTable(report: OpenReport, block: string | undefined): Found | undefined {
  const tables = tablesIn(report);
  return (
    tables.find(([, { id }]) => id === (block ?? id)) ??
    tables.find(([field]) => field === fieldOfBlock(block ?? ""))
  );
}

/** The name of each row of a table, under its series' keys. */
function namesOf({ cacheKey }: OpenReport, [field, table]: Found, keys: RowKeys): string[] {
  const key = keyAt(keys, field);
  return remember(
    JSON.stringify([cacheKey, table.id, key, "names"]),
    () => rowNames(table, keyColumnsOf(table, key)),
    (names) => jsonSize(names, Infinity) * 4,
  );
}

/** Undefined if the report has no such row. */
export function rowName(
  report: OpenReport,
  { block, index, keys }: { block?: string; index: number; keys: RowKeys },
): { block: string; row: string } | undefined {
  const found = findTable(report, block);
  const row = found && namesOf(report, found, keys)[index];
  return found && row !== undefined ? { block: found[1].id, row } : undefined;
}

/** The row of this name, as the report spells it, with its table. Undefined if it has none. */
export function findNamedRow(
  report: OpenReport,
  { block, row, keys }: { block?: string; row: string; keys: RowKeys },
): { block: string; field: string; row: string } | undefined {
  const found = findTable(report, block);
  if (!found) return undefined;
  const [field, table] = found;
  const names = namesOf(report, found, keys);
  // The series may know as "Cedar (2)" a row that has no namesake in this report.
  const name =
    names[findRow(names, row)] ?? (findRow(names, withoutNumber(row)) < 0 ? undefined : row.trim());
  return name === undefined ? undefined : { block: table.id, field, row: name };
}

/** Where these rows of the series stand in this report. Each is given by its table's field and its identity. */
export function locateRows(
  report: OpenReport,
  { rows, keys }: { rows: { field: string; identity: string }[]; keys: RowKeys },
): { block: string; index: number }[] {
  return tablesIn(report).flatMap((found) => {
    const [field, { id: block }] = found;
    const wanted = new Set(rows.flatMap((row) => (row.field === field ? row.identity : [])));
    if (wanted.size === 0) return [];
    return namesOf(report, found, keys).flatMap((name, index) =>
      wanted.has(identityOf(name)) ? { block, index } : [],
    );
  });
}
