import { findRowKey, identityOf } from "@/core/changes/row-key";
import { clip } from "@/core/values/text";
import type { View, WholeBlockOf } from "@/core/view/view";

/** The little that a series needs to know of a table. Its size does not depend on the table's. */
export interface TableOutline {
  id: string;
  title: string | null;
  columns: string[];
  hasAllColumns: boolean;
  rows: number;
  /** The lowest hashes of its rows' identities. The same rows give the same sample, in any order. */
  sample: number[];
}

export const TABLES_PER_SERIES = 20;
const COLUMNS = 100;
const SAMPLE = 8;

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
      sample: sampleOf(table),
    }));
}

/** Whether at least half of a table's rows seem to be in the next one. */
export function carriesOver(before: number[], after: number[]): boolean {
  // A full sample says nothing about hashes above its highest.
  const horizon = after.length < SAMPLE ? Infinity : Math.max(...after);
  const comparable = before.filter((hash) => hash <= horizon);
  return (
    comparable.length > 0 && comparable.filter((hash) => after.includes(hash)).length * 2 >= comparable.length
  );
}

function sampleOf(table: WholeBlockOf<"table">): number[] {
  const key = findRowKey(table) ?? table.columns.map((_, index) => index);
  const lowest: number[] = [];
  for (const row of table.rows) {
    const hash = hashOf(identityOf(row, key));
    const place = lowest.findLastIndex((each) => each <= hash) + 1;
    if (place === SAMPLE || lowest[place - 1] === hash) continue;
    lowest.splice(place, 0, hash);
    if (lowest.length > SAMPLE) lowest.pop();
  }
  return lowest;
}

/** FNV-1a, stirred so that ids which differ in their last digit lie far apart. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 4;
}
