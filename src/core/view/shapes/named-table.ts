import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isScalar, textOf } from "@/core/values/text";
import { jsonSize, keysOf } from "@/core/view/json-size";
import { uniqueNamer } from "@/core/view/unique";
import { columnLimit, gridOfLists, sampleOf, withIndex, type Grid, type Heading } from "./grid";
import { findKey, meaningOf } from "./keys";
import { nameOf, type Place } from "./place";
import { gridOfRecords } from "./record-grid";

/** A grid found in an object, and the keys of the object that it accounts for. */
export interface TableMatch {
  grid: Grid;
  used: string[];
}

const COLUMNS = ["columns", "headers", "header", "cols", "column_names", "headings", "fields", "schema"];
const ROWS = ["rows", "data", "values", "records", "items", "results", "body"];
const COLUMN_KEY = ["key", "field", "accessor", "accessor_key", "data_index", "id", "name"];
const COLUMN_LABEL = ["label", "title", "header", "header_name", "display_name", "name"];
const LAYOUT =
  /^(?:type|dtype|type_name|type_text|data_type|column_type|position|mode|nullable|ext_dtype|tz|format|align|width|sortable)$/;
const COMMON_HEADING =
  /(?:^|_)(?:name|id|title|date|status|type|description|owner|email|url|company|value|count|category|key|host)$/;

/** Whether an object has the keys of `{columns, rows}`, under any of their names. */
export function spellsOutTable(object: JsonObject): boolean {
  const keys = keysOf(object);
  return findKey(keys, COLUMNS) >= 0 && findKey(keys, ROWS) >= 0;
}

/** `{columns, rows}` and its synonyms, with pandas' `split`, `tight` and `table` orients. */
export function matchNamedTable(object: JsonObject, keys: string[], place: Place): TableMatch | null {
  const columnsKey = keys[findKey(keys, COLUMNS)];
  const rowsKey = columnsKey && keys[findKey(keys, ROWS)];
  if (!columnsKey || !rowsKey) return null;
  const declared = object[columnsKey];
  const specs = isJsonObject(declared) ? declared.fields : declared;
  const rows = object[rowsKey];
  if (!Array.isArray(specs) || !Array.isArray(rows) || specs.length === 0) return null;

  const headings = specs.map(headingOfColumn);
  const spare = place.reading.spareCells;
  let grid: Grid;
  if (rows.every((row) => Array.isArray(row))) {
    grid = gridOfLists(rows, headings, spare);
    if (rows.some((row) => row.length > headings.length)) {
      place.reading.warnings.add(
        `${nameOf(place)} has rows longer than its ${columnsKey}, so the extra cells are in numbered columns. Name every column.`,
      );
    }
  } else if (
    !rows.some(isScalar) &&
    headings.length <= columnLimit(rows.length, jsonSize(rows, Infinity) / 8, spare)
  ) {
    const names = headings.map(({ key }) => key).map(uniqueNamer());
    const records = rows.map((row) =>
      Array.isArray(row)
        ? Object.fromEntries(row.map((cell, at) => [names[at] ?? `column_${at + 1}`, cell]))
        : (row as JsonObject),
    );
    grid = arrange(gridOfRecords(records, spare, new Set(names)), headings);
  } else if (headings.length === 1) grid = { headings, rows: rows.map((cell) => [cell]) };
  else return null;

  const used = [rowsKey];
  const isWhollyShown =
    grid.headings.length >= headings.length && headings.every((heading, at) => grid.headings[at] === heading);
  if (isWhollyShown && specs.every(saysOnlyLayout) && (!isJsonObject(declared) || isPandasSchema(declared)))
    used.push(columnsKey);
  return withPandasIndex(object, { grid: { ...grid, hasHeader: true }, used });
}

export function headingOfColumn(spec: Json): Heading {
  if (!isJsonObject(spec)) return { key: textOf(spec) };
  const keys = Object.keys(spec);
  const [key, label] = [COLUMN_KEY, COLUMN_LABEL].map((names) => spec[keys[findKey(keys, names)] ?? ""]);
  return {
    key: textOf(key ?? label ?? null),
    ...(label != null && key != null && label !== key && { label: textOf(label) }),
    ...(typeof spec.unit === "string" && { unit: spec.unit }),
  };
}

/** A column that says more of itself, such as a description, is also shown as it was sent. */
export function saysOnlyLayout(spec: Json): boolean {
  if (!isJsonObject(spec)) return true;
  const { key, label, unit } = headingOfColumn(spec);
  return Object.entries(spec).every(
    ([name, value]) =>
      value === key ||
      value === label ||
      value === unit ||
      (isScalar(value) && LAYOUT.test(meaningOf(name).snake)),
  );
}

function isPandasSchema(schema: JsonObject): boolean {
  return Object.keys(schema).every((key) => /^(?:fields|primaryKey|pandas_version)$/.test(key));
}

/** Declared columns first, matched to the rows' keys in any naming style, then whatever else the rows hold. */
function arrange(grid: Grid, declared: Heading[]): Grid {
  const free = new Set(grid.headings.keys());
  const keys = grid.headings.map(({ key }) => key);
  const snakes = keys.map((key) => meaningOf(key).snake);
  const exact = declared.map(({ key }) => (free.delete(keys.indexOf(key)) ? keys.indexOf(key) : -1));
  const sources = declared.map(({ key }, at) => {
    if (exact[at] !== -1) return exact[at] ?? -1;
    const loose = snakes.indexOf(meaningOf(key).snake);
    return free.delete(loose) ? loose : -1;
  });
  const order = [...sources, ...free];
  return {
    headings: [...declared, ...grid.headings.filter((_, at) => free.has(at))],
    rows: grid.rows.map((row) => order.map((source) => row[source] ?? null)),
  };
}

function withPandasIndex(object: JsonObject, { grid, used }: TableMatch): TableMatch {
  const { index, index_names: names, schema } = object;
  if (isJsonObject(schema) && "pandas_version" in schema && grid.headings[0]?.key === "index") {
    const rest = { headings: grid.headings.slice(1), rows: grid.rows.map((row) => row.slice(1)) };
    return {
      grid: withIndex(
        rest,
        "index",
        grid.rows.map((row) => row[0] ?? null),
      ),
      used,
    };
  }
  if (!Array.isArray(index) || index.length !== grid.rows.length) return { grid, used };
  const unnamed = ["index_names", "column_names"].filter((key) => textOf(object[key] ?? null) === "");
  const indexed = withIndex(grid, textOf(names ?? null) || "index", index);
  return {
    grid: indexed,
    used: [...used, "index", ...unnamed, ...(indexed === grid ? [] : ["index_names"])],
  };
}

export function startsWithHeader([first = [], ...body]: Json[][]): boolean {
  return isHeader(first, sampleOf(body, 20)) && first.length <= columnLimit(body.length, 0);
}

/** A list of lists, whose first is the header if it reads as one. */
export function gridOfBareLists(lists: Json[][], spare?: number): Grid {
  const [first = [], ...body] = lists;
  const grid = startsWithHeader(lists) ? gridOfLists(body, first.map(headingOfColumn), spare) : null;
  return !grid || grid.headings.length < first.length
    ? gridOfLists(lists, [], spare)
    : { ...grid, hasHeader: true };
}

function isHeader(first: Json[], body: Json[][]): boolean {
  const names = first.filter((cell): cell is string => typeof cell === "string" && cell.length <= 60);
  if (names.length < first.length || new Set(names).size < names.length || names.length > 1000) return false;
  const isData = (cell: Json): boolean =>
    typeof cell !== "string" || (readNumber(cell) ?? readMoment(cell)) !== null;
  if (
    body.some((row) => row.some((cell, at) => at < names.length && cell !== null && typeof cell !== "string"))
  )
    return true;
  if (names.some(isData)) return false;
  const isCapital = (cell: Json | undefined): boolean => /^\p{Lu}/u.test(String(cell));
  const standsOut = (name: string, at: number): boolean =>
    body.length > 0 && body.every((row) => isCapital(row[at]) !== isCapital(name));
  if (new Set(names.map(isCapital)).size === 1 && names.some(standsOut)) return true;
  return (
    body.some((row) => row.some(isData)) || names.some((name) => COMMON_HEADING.test(meaningOf(name).snake))
  );
}
