import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import type { Row } from "@/core/view/blocks";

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
}

export const MOST_COLUMNS = 500;
const MOST_SPREAD = 40;
const OVERFLOW: Heading = { key: "other_fields" };

/** Rows that share few columns would otherwise take rows × columns of memory for a few values. */
export function columnLimit(rowCount: number, valueCount: number): number {
  return Math.max(2, Math.min(MOST_COLUMNS, Math.floor((4 * valueCount + 100_000) / rowCount)));
}

interface Field {
  key: string;
  uses: number;
  holdsPlainValues: boolean;
  /** The keys of the objects that it holds, each with its column once that is known. */
  inner: Map<string, number> | null;
  column: number;
}

/** One row for each object. Objects within spread into columns, unless their key is in `unspread`. */
export function gridOfRecords(records: JsonObject[], unspread?: Set<string>): Grid {
  const { fields, valueCount } = surveyFields(records);
  for (const field of fields.values()) {
    if (field.inner && (field.inner.size > MOST_SPREAD || unspread?.has(field.key))) field.inner = null;
  }
  const kept = commonest([...fields.values()], columnLimit(records.length, valueCount));

  const headings: Heading[] = [];
  for (const field of kept) {
    if (!field.inner || field.holdsPlainValues) field.column = headings.push({ key: field.key }) - 1;
    for (const name of field.inner?.keys() ?? []) {
      const heading = { key: `${field.key}.${name}`, label: labelOf(`${field.key}_${name}`) };
      field.inner?.set(name, headings.push(heading) - 1);
    }
  }
  if (kept.length < fields.size) headings.push(OVERFLOW);
  return { headings, rows: records.map((record) => rowOf(record, fields, headings.length)) };
}

function surveyFields(records: JsonObject[]): { fields: Map<string, Field>; valueCount: number } {
  const fields = new Map<string, Field>();
  let valueCount = 0;
  for (const record of records) {
    for (const key in record) {
      let field = fields.get(key);
      if (!field)
        fields.set(key, (field = { key, uses: 0, holdsPlainValues: false, inner: null, column: -1 }));
      field.uses++;
      valueCount++;
      const value = record[key];
      if (!isJsonObject(value)) field.holdsPlainValues ||= value !== null;
      else {
        for (const name in value) {
          valueCount++;
          (field.inner ??= new Map()).set(name, -1);
        }
      }
    }
  }
  return { fields, valueCount };
}

/** The fields that get columns, in the order sent. The rest share one cell. */
function commonest(fields: Field[], limit: number): Field[] {
  const widthOf = (field: Field): number => (field.inner?.size ?? 0) + 1;
  if (fields.reduce((width, field) => width + widthOf(field), 0) <= limit) return fields;
  for (const field of fields) field.inner = null;
  if (fields.length <= limit) return fields;
  const kept = new Set(fields.toSorted((a, b) => b.uses - a.uses).slice(0, limit - 1));
  return fields.filter((field) => kept.has(field));
}

function rowOf(record: JsonObject, fields: Map<string, Field>, width: number): Row {
  const row: Row = new Array<Json>(width).fill(null);
  let others: [string, Json][] | undefined;
  for (const key in record) {
    const value = record[key] ?? null;
    const { inner = null, column = -1 } = fields.get(key) ?? {};
    if (inner && isJsonObject(value))
      for (const name in value) row[inner.get(name) ?? 0] = value[name] ?? null;
    else if (column >= 0) row[column] = value;
    else if (!inner) (others ??= []).push([key, value]);
  }
  if (others) row[width - 1] = Object.fromEntries(others);
  return row;
}

/** One row for each list. Cells past the last heading get numbered columns. */
export function gridOfLists(lists: Json[][], given: Heading[]): Grid {
  let width = given.length;
  let valueCount = 0;
  for (const list of lists) {
    width = Math.max(width, list.length);
    valueCount += list.length;
  }
  const limit = columnLimit(lists.length, valueCount);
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
