import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readDate } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, isScalar } from "@/core/values/text";
import { countsFromZero, isRecordList, MOST_COLUMNS, mostly, sampleOf, withIndex, type Grid } from "./grid";
import { HEADING } from "./heading";
import { meaningOf } from "./keys";
import { spellsOutTable, type TableMatch } from "./named-table";
import { isProseList } from "./prose";
import { gridOfRecords } from "./record-grid";
import { tileOf } from "./tiles";

const PERIOD =
  /^(?:19|20)\d\d(?:[-/](?:0[1-9]|1[0-2])|-?W\d\d?|[- ]?Q[1-4])?$|^Q[1-4][- ]\d{4}$|^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d{4}$/i;
const DOZENS = 48;
const LONGEST_LIST_IN_CELL = 60;

/** A date, or a month, week, quarter or year. */
export function isPeriod(value: Json): boolean {
  const text = String(value);
  // Keys of nine or ten digits are more often ids than times, unless they fall in our own years.
  if (/^\d{9,10}$/.test(text)) return /^1[5-9]\d{8}$/.test(text);
  return PERIOD.test(text) || readDate(value).kind !== "invalid";
}

export function areDates(keys: string[]): boolean {
  return keys.length > 0 && sampleOf(keys, 20).every(isPeriod);
}

/** One row for each key, beside its value. */
export function gridOfPairs(object: JsonObject, keys: string[], unit?: string): Grid {
  return {
    headings: [{ key: indexName(keys) }, { key: "value", unit }],
    rows: keys.map((key) => [key, object[key] ?? null]),
  };
}

export function areNumbers(values: Json[]): boolean {
  const filled = sampleOf(values).filter((value) => !isBlank(value));
  return filled.length > 0 && filled.every((value) => readNumber(value) !== null);
}

/** Two or more lists of one length are columns, unless they are separate lists of points. */
export function matchParallelLists(object: JsonObject, keys: string[]): TableMatch | null {
  const listKeys = keys.filter((key) => {
    const value = object[key];
    return Array.isArray(value) && value.length > 0 && mostly(sampleOf(value, 20), isScalar);
  });
  if (listKeys.length < 2) return null;
  const lengths = listKeys.map((key) => (object[key] as Json[]).length);
  const median = lengths.toSorted((a, b) => a - b)[Math.floor(lengths.length / 2)];
  const used = listKeys.filter((_, at) => lengths[at] === median);
  const lists = used.map((key) => object[key] as Json[]);
  const [first = []] = lists;
  if (lists.length < 2 || lists.length > MOST_COLUMNS || used.length * 2 <= listKeys.length) return null;

  const isText = lists.every(
    (list) => typeof list[0] === "string" && readNumber(list[0]) === null && !isPeriod(list[0]),
  );
  if (
    isText &&
    (lists.every(isProseList) || used.filter((key) => meaningOf(key).points).length * 2 >= used.length)
  )
    return null;
  if (first.length === 1 && used.length < keys.length) return null;
  const rows = first.map((_, at) => lists.map((list) => list[at] ?? null));
  return { grid: { headings: used.map((key) => ({ key })), rows }, used };
}

/** An object of like objects. Its keys are the rows, unless pandas sent it column by column. */
export function gridOfLikeObjects(keys: string[], values: Json[], spare: number): Grid | null {
  if (values.length === 0 || !values.every(isJsonObject)) return null;
  const sample = sampleOf(values, 20);
  const innerKeys = sample.map((value) => Object.keys(value));
  const [firstKeys = []] = innerKeys;
  // pandas names its rows by number or by date, and by default puts those names inside each column.
  const isIndexed =
    firstKeys.length > 0 &&
    (countsFromZero(firstKeys) ||
      (keys.length > 1 && (firstKeys.every((key) => /^\d+$/.test(key)) || areDates(firstKeys))));
  const areRowNames = countsFromZero(keys) || areDates(keys);

  if (!areRowNames && keys.length < 2 && !isIndexed) return null;
  // Dozens of objects are easier to read as rows, however unlike they are.
  if (!areAlike(innerKeys) && keys.length <= DOZENS) return null;
  if (keys.length <= DOZENS && !areRowNames && !isIndexed && sample.every(isSection)) return null;
  if (keys.length <= DOZENS && !areRowNames && values.every((value, at) => tileOf(keys[at] ?? "", value)))
    return null;

  const isByColumn =
    !countsFromZero(keys) &&
    keys.length <= MOST_COLUMNS &&
    ((isIndexed && !areRowNames) || variesByOuterKey(sample));
  return isByColumn
    ? transposed(keys, values, spare)
    : withIndex(gridOfRecords(values, spare), indexName(keys), keys);
}

/** Each has most of the keys, or else each key recurs. */
function areAlike(keyLists: string[][]): boolean {
  const all = keyLists.flat();
  const distinct = new Set(all).size;
  return (
    distinct > 0 &&
    distinct < all.length + Number(keyLists.length === 1) &&
    (all.length / keyLists.length >= distinct * 0.6 || all.length >= distinct * 3)
  );
}

/** An object that holds only documents or spelled-out tables is a section of the report, not a record. */
function isSection(object: JsonObject): boolean {
  const isDocument = (value: Json): boolean =>
    Array.isArray(value)
      ? isProseList(value) && value.join().length > LONGEST_LIST_IN_CELL
      : typeof value === "string" && (value.length > 300 || value.includes("\n"));
  const content = Object.entries(object).flatMap(([key, value]) => (HEADING.includes(key) ? [] : [value]));
  const isRecordField = (value: Json): boolean =>
    isScalar(value) && !isDocument(value) && !isProseList([value]);
  return spellsOutTable(object) || (content.some(isDocument) && !content.some(isRecordField));
}

/** Keyed objects, or lists of records keyed by a path or a date, as records that hold their own key. */
export function recordsOfKeyed(keys: string[], values: Json[]): JsonObject[] | null {
  const areLists = values.every(
    (value) => isRecordList(value) || (Array.isArray(value) && value.length === 0),
  );
  if (areLists && (areDates(keys) || keys.every((key) => /\w[./]\w/.test(key))))
    return values.map((items, at) => ({ [indexName(keys)]: keys[at] ?? null, items }));
  if (!values.every(isJsonObject)) return null;
  const name = [indexName(keys), "key"].find((each) => !values.some((value) => each in value));
  return name === undefined ? null : values.map((value, at) => ({ [name]: keys[at] ?? null, ...value }));
}

/** Each object holds one type of value and the objects differ in it, as a table's columns do. */
function variesByOuterKey(objects: JsonObject[]): boolean {
  const types = objects.map(
    (object) =>
      new Set(
        sampleOf(Object.values(object))
          .filter((value) => value !== null)
          .map((value) => typeof value),
      ),
  );
  const isUniform =
    types.every((each) => each.size <= 1) && objects.every((object) => Object.keys(object).length > 1);
  return isUniform && new Set(types.flatMap((each) => [...each])).size > 1;
}

function transposed(keys: string[], columns: JsonObject[], spare: number): Grid {
  const byName = new Map<string, [string, Json][]>();
  columns.forEach((column, at) => {
    for (const name in column) {
      if (!byName.has(name)) byName.set(name, []);
      byName.get(name)?.push([keys[at] ?? "", column[name] ?? null]);
    }
  });
  const names = [...byName.keys()];
  return withIndex(
    gridOfRecords(
      [...byName.values()].map((cells) => Object.fromEntries(cells)),
      spare,
    ),
    indexName(names),
    names,
  );
}

function indexName(names: string[]): string {
  if (areDates(names)) return sampleOf(names, 20).every((name) => /^\d{4}$/.test(name)) ? "year" : "date";
  return sampleOf(names, 20).every((name) => /^\d+$/.test(name)) ? "index" : "name";
}
