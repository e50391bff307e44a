import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import { isScalar } from "@/core/values/text";
import { countsFromZero, mostly, sampleOf } from "@/core/view/shapes/grid";
import { areDates, gridOfLikeObjects } from "@/core/view/shapes/keyed-table";
import { findKey, meaningOf } from "@/core/view/shapes/keys";
import { startsWithHeader } from "@/core/view/shapes/named-table";
import { tileOf } from "@/core/view/shapes/tiles";

// What a list or an object is, as far as its metrics go. Some rules repeat those of `view/shapes` on
// purpose: layout may change freely, while a change here renames stored fields.

/** With more keys than this, an object of objects is a list of rows, and its numbers belong to those. */
const MOST_KEYED_RECORDS = 48;
/** With more keys than this, or more values that are not numbers, an object is a list of pairs. */
const MOST_NUMBERS = 1000;
const MOST_OTHERS = 100;
const MOST_COLUMNS = 500;

const HEADINGS = ["columns", "headers", "header", "cols", "column_names", "headings", "fields", "schema"];
const ROWS = ["rows", "data", "values", "records", "items", "results", "body"];
const TILE_LABEL = ["label", "name", "title", "metric", "kpi", "key"];
const TILE_VALUE = ["value", "val", "current", "count", "amount", "total"];
const SECTION_HEADING = ["heading", "title", "header", "section", "headline"];

/** How many items a list has. A header row is not one, and nor is a remark among records, such as "…and 12 more". */
export function lengthOf(list: Json[]): number {
  if (list.length > 0 && list.every((item) => Array.isArray(item)))
    return list.length - Number(startsWithHeader(list));
  const isRecord = (item: Json): boolean => item === null || isJsonObject(item);
  return mostly(list, isRecord) ? list.filter(isRecord).length : list.length;
}

/** For an object that is a list kept by key: its length, and whether each key names a record worth following. */
export function keyedList(object: JsonObject, keys: string[]): { length: number; hasCells: boolean } | null {
  const values = keys.map((key) => object[key] ?? null);
  if (keys.length === 0) return null;
  if ((keys.length > 1 && countsFromZero(keys)) || keys.length > MOST_NUMBERS || areDates(keys))
    return { length: keys.length, hasCells: false };

  const isNumber = (value: Json, at: number): boolean => tileOf(keys[at] ?? "", value) !== null;
  if (keys.length > MOST_OTHERS && keys.length - values.filter(isNumber).length > MOST_OTHERS)
    return { length: keys.length, hasCells: false };
  if (keys.length < 2 || !values.every(isJsonObject)) return null;

  const hasCells = keys.length <= MOST_KEYED_RECORDS;
  if (hasCells && (values.every(isNumber) || !shareKeys(values))) return null;
  // A table that was sent column by column has as many rows as its columns have keys.
  const grid = keys.length <= MOST_COLUMNS ? gridOfLikeObjects(keys, values, 0) : null;
  const length = grid?.rows.length ?? keys.length;
  return { length, hasCells: hasCells && !areIndexed(values) };
}

function shareKeys(records: JsonObject[]): boolean {
  const all = records.flatMap((record) => Object.keys(record));
  const distinct = new Set(all).size;
  return (
    distinct < all.length && (all.length >= distinct * 0.6 * records.length || all.length >= distinct * 3)
  );
}

function areIndexed([first = {}]: JsonObject[]): boolean {
  return sampleOf(Object.keys(first), 20).every((key) => /^\d+$/.test(key));
}

/** The keys that only describe a table beside them, as `columns` does for `rows`. */
export function headingKeys(object: JsonObject, keys: string[]): string[] {
  const headings = keys[findKey(keys, HEADINGS)];
  if (headings === undefined || isScalar(object[headings] ?? null)) return [];
  return Array.isArray(object[keys[findKey(keys, ROWS)] ?? ""])
    ? [headings, "index", "index_names", "column_names"]
    : [];
}

/** A number that is spelled out with its name, as in `{"label": "Errors", "value": 3}`. */
export interface SpelledOut {
  name: string;
  label: string;
  /** Its value and its unit, as an object that a key might hold. */
  content: JsonObject;
}

/** The list's records as named numbers, if its key says that it holds such. */
export function spelledOutTiles(key: string, list: Json[]): SpelledOut[] | null {
  if (!meaningOf(key).tiles || list.length === 0 || list.length > MOST_NUMBERS) return null;
  const tiles = list.map(spelledOut);
  if (!tiles.every((tile) => tile !== null)) return null;
  // Readings of one measure, such as a value for each day, are rows.
  const repeats = new Set(tiles.map(({ name }) => name)).size < tiles.length;
  return repeats && !/^(?:tiles|kpis)$/i.test(key) ? null : tiles;
}

function spelledOut(record: Json): SpelledOut | null {
  if (!isJsonObject(record)) return null;
  const keys = Object.keys(record);
  const [nameKey = "", valueKey = "", unitKey = ""] = [
    TILE_LABEL,
    TILE_VALUE,
    ["unit", "units", "currency", "suffix"],
  ].map((names) => keys[findKey(keys, names)]);
  const [name, value] = [record[nameKey], record[valueKey]];
  if (typeof name !== "string" || value === undefined || !isScalar(value)) return null;
  const label = nameKey === "label" && !name.includes("_") ? name : labelOf(name);
  const unit = record[unitKey] ?? null;
  return { name, label, content: /^currency$/i.test(unitKey) ? { value, currency: unit } : { value, unit } };
}

/** The list's records as the sections of a report, each with its heading, if any of them holds tiles or rows. */
export function sectionsOf(key: string, list: Json[]): { heading?: string; content: JsonObject }[] | null {
  if (list.length > MOST_KEYED_RECORDS || !list.every(isJsonObject)) return null;
  const isNamed = /^(?:sections|blocks|content|body)$/i.test(key);
  const holdsShape = (record: JsonObject): boolean =>
    [record.rows, record.tiles, record.events].some((each) => Array.isArray(each) && !each.every(isScalar));
  const areSections = isNamed
    ? list.some((record) => Object.values(record).some((value) => !isScalar(value)) || "type" in record)
    : list.length > 0 &&
      list.every((record) => holdsShape(record) && ("columns" in record || "title" in record));
  if (!areSections) return null;

  return list.map((content) => {
    const keys = Object.keys(content);
    const heading = content[keys[findKey(keys, SECTION_HEADING)] ?? ""];
    return typeof heading === "string" && heading !== "" ? { heading, content } : { content };
  });
}
