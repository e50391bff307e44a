import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import type { DecimalMark } from "@/core/values/decimal-mark";
import type { Row } from "@/core/view/blocks";
import { keysOf } from "@/core/view/json-size";

export interface Heading {
  key: string;
  /** Only where the sender gave one, or the key alone would not make it. */
  label?: string;
  unit?: string;
}

/** Rows of equal length, not yet known to be a table, a timeline or tiles. */
export interface Grid {
  headings: Heading[];
  rows: Row[];
  /** The headings were values in the payload, not keys. */
  hasHeader?: boolean;
  /** The lines above the header of CSV text. */
  title?: string;
  /** The decimal mark that the delimiter of CSV text implies. */
  decimal?: DecimalMark;
}

export const MOST_COLUMNS = 500;
/** The column that holds the fields for which there is no room. */
export const OVERFLOW: Heading = { key: "other_fields" };

/** How many empty cells the sparse tables of one report may have between them. */
export const SPARE_CELLS = 100_000;
/** What any table may have besides, so that a small one never suffers for those before it. */
const OWN_SPARE_CELLS = 1000;
const CELLS_A_VALUE = 4;

/** Rows that share few columns would otherwise take rows × columns of memory for a few values. */
export function columnLimit(rowCount: number, valueCount: number, spare = SPARE_CELLS): number {
  const cells = CELLS_A_VALUE * valueCount + Math.max(spare, OWN_SPARE_CELLS);
  return Math.max(2, Math.min(MOST_COLUMNS, Math.floor(cells / rowCount)));
}

/** Takes from a report's spare cells those that this grid uses. */
export function spendCells(reading: { spareCells: number }, { headings, rows }: Grid): void {
  let excess = rows.length * headings.length - OWN_SPARE_CELLS;
  for (const row of rows) {
    if (excess <= 0) return;
    for (const cell of row) if (cell !== null) excess -= CELLS_A_VALUE;
  }
  reading.spareCells -= Math.max(0, excess);
}

/** One row for each list. Cells past the last heading get numbered columns. */
export function gridOfLists(lists: Json[][], given: Heading[], spare?: number): Grid {
  let width = given.length;
  let valueCount = 0;
  for (const list of lists) {
    width = Math.max(width, list.length);
    valueCount += list.length;
  }
  const limit = columnLimit(lists.length, valueCount, spare);
  const headingAt = (index: number): Heading => given[index] ?? { key: `column_${index + 1}` };
  const headings = Array.from({ length: width > limit ? limit - 1 : width }, (_, index) => headingAt(index));
  const padded = (list: Json[]): Row => headings.map((_, index) => list[index] ?? null);
  if (width <= limit)
    return { headings, rows: lists.map((list) => (list.length === width ? list : padded(list))) };

  const rows = lists.map((list) => [...padded(list), list.length < limit ? null : list.slice(limit - 1)]);
  return { headings: [...headings, OVERFLOW], rows };
}

/** Puts the rows' own names in front, unless they only count from 0. */
export function withIndex(grid: Grid, key: string, index: Json[]): Grid {
  if (countsFromZero(index)) return grid;
  const isTaken = grid.headings.some((heading) => heading.key === key);
  return {
    ...grid,
    headings: [{ key: isTaken ? "key" : key }, ...grid.headings],
    rows: grid.rows.map((row, at) => [index[at] ?? null, ...row]),
  };
}

export function countsFromZero(index: Json[]): boolean {
  return index.every((name, at) => name === at || name === String(at));
}

/** Up to `size` items, spread evenly, so that judging a column costs the same at any length. */
export function sampleOf<Item>(items: Item[], size = 200): Item[] {
  if (items.length <= size) return items;
  return Array.from({ length: size }, (_, at) => items[Math.floor((at * items.length) / size)] as Item);
}

/** Whether three in four items pass. An empty list does not. */
export function mostly<Item>(items: Item[], passes: (item: Item) => boolean): boolean {
  let spare = Math.floor(items.length / 4);
  return items.length > 0 && items.every((item) => passes(item) || spare-- > 0);
}

export function isRecordList(value: Json | undefined): value is JsonObject[] {
  return Array.isArray(value) && value.length > 0 && value.every(isJsonObject);
}

/** Null, empty text, or a list or object with nothing in it. */
export function isEmptyValue(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return (value ?? "") === "";
  return (Array.isArray(value) ? value : keysOf(value)).length === 0;
}
