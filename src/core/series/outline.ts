import { keyOptionsOf, type KeyOption } from "@/core/rows/key-options";
import { clip } from "@/core/values/text";
import type { View } from "@/core/view/view";

/** What a series needs to know of a table. Only `content` grows with the table. */
export interface TableOutline {
  id: string;
  title: string | null;
  columns: string[];
  hasAllColumns: boolean;
  rows: number;
  keyOptions: KeyOption[];
  hasNumbers: boolean;
  /** The table as JSON, which is cheap to hand between threads and is parsed only on need. */
  content: string;
}

export const TABLES_PER_SERIES = 20;
const COLUMNS = 100;

export function outlineTables({ shaped }: View): TableOutline[] {
  return shaped
    .filter((block) => block.kind === "table")
    .slice(0, TABLES_PER_SERIES)
    .map((table) => ({
      id: clip(table.id, 160),
      title: table.title && clip(table.title, 160),
      columns: table.columns.slice(0, COLUMNS).map((column) => clip(column.key, 80)),
      hasAllColumns: table.columns.length <= COLUMNS,
      rows: table.rows.length,
      keyOptions: keyOptionsOf(table),
      hasNumbers: table.columns.some(({ type }) => type === "number"),
      content: JSON.stringify({ columns: table.columns, rows: table.rows, key: table.key }),
    }));
}

/** About their size in a payload, where each row repeats its keys. Work on them is weighed by this. */
export const sizeOfTables = (tables: TableOutline[]): number =>
  2 * tables.reduce((sum, { content }) => sum + content.length, 0);
