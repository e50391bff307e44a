import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readNumber } from "@/core/values/number";
import type { Row } from "@/core/view/blocks";
import { headingsOfPaths, isWrapper } from "./column-labels";
import { columnLimit, OVERFLOW, type Grid } from "./grid";
import { displayName } from "./names";
import { withTuplesSpread } from "./tuples";

/** The longest path that gets a column, as in `metrics.cost.net.amount`. */
const DEEPEST = 4;
/** An object with more keys than this spreads only if most rows have most of them. */
const MOST_SPARSE_KEYS = 40;

type Fields = Map<string, Field>;

/** One key of the records, or of the objects inside them. */
interface Field {
  uses: number;
  holdsPlainValues: boolean;
  /** Its objects are shown by their name, in one cell. */
  isNamed?: boolean;
  /** The fields of its objects. Null if they do not spread into columns. */
  inner: Fields | null;
  column: number;
}

/** One row for each object. Objects within spread into columns, unless their key is in `unspread`. */
export function gridOfRecords(records: JsonObject[], spare?: number, unspread?: Set<string>): Grid {
  const fields: Fields = new Map();
  let valueCount = 0;
  for (const record of records) valueCount += survey(record, fields, 1);
  for (const [key, field] of fields) if (unspread?.has(key)) field.inner = null;
  keepSparseWhole(fields);
  const kept = commonest(fields, columnLimit(records.length, valueCount, spare));

  const paths: string[][] = [];
  assignColumns(kept, [], paths);
  const headings = headingsOfPaths(paths);
  if (kept.size < fields.size) headings.push(OVERFLOW);
  const rows = records.map((record) => {
    const row: Row = new Array<Json>(headings.length).fill(null);
    fill(row, record, kept);
    if (kept.size === fields.size) return row;
    const others = Object.entries(record).filter(([key]) => !kept.has(key));
    return others.length > 0 ? row.with(-1, Object.fromEntries(others)) : row;
  });
  return withTuplesSpread({ headings, rows }, unspread);
}

/** Adds an object's keys to `fields`, and returns how many values it has. */
function survey(object: JsonObject, fields: Fields, depth: number): number {
  let count = 0;
  for (const key in object) {
    let field = fields.get(key);
    if (!field) fields.set(key, (field = { uses: 0, holdsPlainValues: false, inner: null, column: -1 }));
    const value = object[key] ?? null;
    count++;
    if (value !== null) field.uses++;
    if (!isJsonObject(value)) field.holdsPlainValues ||= value !== null;
    else if (depth < DEEPEST) {
      field.isNamed ??= depth > 1 && !isWrapper(key) && hasName(value);
      if (!field.isNamed) count += survey(value, (field.inner ??= new Map() as Fields), depth + 1);
    }
  }
  return count;
}

/** `{"value": "12"}` holds a number, which needs a column of its own to be read as one. */
function hasName(object: JsonObject): boolean {
  const name = displayName(object);
  return name !== null && readNumber(name) === null;
}

function keepSparseWhole(fields: Fields): void {
  for (const field of fields.values()) {
    if (!field.inner) continue;
    const { size } = field.inner;
    const filled = [...field.inner.values()].reduce((sum, { uses }) => sum + uses, 0);
    const isSparse = size > MOST_SPARSE_KEYS && filled / field.uses < size / 8;
    if (size === 0 || isSparse) field.inner = null;
    else keepSparseWhole(field.inner);
  }
}

function widthOf(fields: Fields | null): number {
  let width = 0;
  for (const { inner } of fields?.values() ?? []) width += 1 + widthOf(inner);
  return width;
}

/** The fields that get columns, in the order sent. The widest objects stay whole until the rest fit. */
function commonest(fields: Fields, limit: number): Fields {
  let width = widthOf(fields);
  if (width <= limit) return fields;
  const spread = [...fields.values()].map((field) => ({ field, gain: widthOf(field.inner) }));
  for (const { field, gain } of spread.sort((a, b) => b.gain - a.gain)) {
    field.inner = null;
    if ((width -= gain) <= limit) return fields;
  }
  const kept = new Set([...fields.values()].sort((a, b) => b.uses - a.uses).slice(0, limit - 1));
  return new Map([...fields].filter(([, field]) => kept.has(field)));
}

function assignColumns(fields: Fields, parent: string[], paths: string[][]): void {
  for (const [key, field] of fields) {
    const path = [...parent, key];
    if (!field.inner || field.holdsPlainValues) field.column = paths.push(path) - 1;
    if (field.inner) assignColumns(field.inner, path, paths);
  }
}

function fill(row: Row, object: JsonObject, fields: Fields): void {
  for (const key in object) {
    const value = object[key] ?? null;
    const field = fields.get(key);
    if (field?.inner && isJsonObject(value)) fill(row, value, field.inner);
    else if (field && field.column >= 0) row[field.column] = value;
  }
}
