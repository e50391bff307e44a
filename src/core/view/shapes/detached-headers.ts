import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { isScalar, textOf } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import { isEmptyValue } from "./grid";
import { meaningOf } from "./keys";
import { headingOfColumn, saysOnlyLayout, spellsOutTable } from "./named-table";

const HEADERS =
  /(?:^|_)(?:col(?:umn)?s?|headers?|headings|fields|schema|meta|row_type|labels|classes)(?:_|$)/;
const BOTH_AXES = /(?:^|_)(?:labels|classes)$/;
const DEEPEST = 3;
const MOST_KEYS = 30;

interface List {
  path: string[];
  items: Json[];
}
/** A row's cells, in runs that each have a list of headers: `dimensionValues`, then `metricValues`. */
type Runs = [key: string, cells: Json[]][];

/** The object with each list of bare rows as `{columns, rows}`, where their headers lie elsewhere in it. */
export function withHeadersJoined(object: JsonObject): JsonObject {
  const lists = listsIn(object, []);
  const headers = lists.filter(
    ({ path, items }) =>
      HEADERS.test(meaningOf(path.at(-1) ?? "").snake) &&
      items.every((item) =>
        isJsonObject(item) ? headingOfColumn(item).key !== "" : typeof item === "string",
      ),
  );
  let joined = object;
  for (const list of headers.length > 0 ? lists : []) {
    if (list.path.length === 1 && Array.isArray(list.items[0]) && spellsOutTable(object)) continue;
    // Headers under the same key as the rows are joined when that key is read.
    const found = join(
      list.items,
      headers.filter(({ path }) => path[0] !== list.path[0]),
    );
    if (!found) continue;
    const [top = ""] = list.path;
    joined = replaced(joined, list.path, found.table);
    for (const { path, items } of found.used)
      if (items.every(saysOnlyLayout)) joined = replaced(joined, path);
    // The rows come before whatever describes them.
    if (joined[top] !== undefined && Object.keys(joined)[0] !== top) joined = { [top]: null, ...joined };
  }
  return joined;
}

function listsIn(object: JsonObject, parent: string[]): List[] {
  const keys = keysOf(object);
  if (keys.length > MOST_KEYS) return [];
  return keys.flatMap((key) => {
    const [value, path] = [object[key], [...parent, key]];
    if (Array.isArray(value)) return value.length > 0 ? { path, items: value } : [];
    return isJsonObject(value) && path.length < DEEPEST ? listsIn(value, path) : [];
  });
}

function join(items: Json[], headers: List[]): { table: JsonObject; used: List[] } | null {
  const first = runsOf(items[0] ?? null);
  const used: List[] = [];
  for (const [key, cells] of first ?? []) {
    const fitting = headers.filter((each) => each.items.length === cells.length && !used.includes(each));
    const firstWord = meaningOf(key).snake.split("_")[0] ?? "";
    const header =
      fitting.find(({ path }) => meaningOf(path.at(-1) ?? "").snake.startsWith(firstWord)) ?? fitting[0];
    if (!header) return null;
    used.push(header);
  }
  if (!first || used.length === 0) return null;

  const rows: Json[][] = [];
  for (const item of items) {
    const runs = runsOf(item);
    const fits = runs?.every(
      ([key, cells], at) => key === first[at]?.[0] && cells.length === first[at][1].length,
    );
    if (!runs || !fits || runs.length !== first.length) return null;
    rows.push(runs.flatMap(([, cells]) => cells));
  }
  const headings = used.flatMap((header) => header.items.map(headingOfColumn));
  const names = headings.map(({ key }) => key);
  if (rows[0]?.every((cell, at) => cell === names[at])) rows.shift();

  const isMatrix =
    rows.length === names.length &&
    BOTH_AXES.test(meaningOf(used[0]?.path.at(-1) ?? "").snake) &&
    rows.every((row) => row.every((cell) => typeof cell === "number"));
  const columns = headings.map((heading) => ({ ...heading }));
  const table: JsonObject = isMatrix
    ? { columns: ["label", ...columns], rows: rows.map((row, at) => [textOf(names[at] ?? null), ...row]) }
    : { columns, rows };
  return { table, used };
}

/** The cells of `["a", 1]`, `[{"text": "a"}, {"long": 1}]` or `{"f": [{"v": "a"}, {"v": 1}]}`. */
function runsOf(row: Json): Runs | null {
  if (Array.isArray(row)) return [["", row.every(isBoxed) ? row.map(unboxed) : row]];
  if (isScalar(row)) return null;
  const runs: Runs = [];
  for (const [key, cells] of Object.entries(row)) {
    if (!Array.isArray(cells) || !cells.every(isBoxed)) return null;
    runs.push([key, cells.map(unboxed)]);
  }
  return runs;
}

/** An object around one value, whose key says only its type. */
function isBoxed(cell: Json): cell is JsonObject {
  return isJsonObject(cell) && keysOf(cell).length <= 1;
}

function unboxed(cell: JsonObject): Json {
  const [key = "", value = null] = Object.entries(cell)[0] ?? [];
  return value === true && /null/i.test(key) ? null : value;
}

/** A copy with `value` at `path`. Without a value, the path goes, and so does an object that it leaves empty. */
function replaced(object: JsonObject, [key, ...rest]: string[], value?: Json): JsonObject {
  const fields = Object.entries(object).flatMap(([name, old]) => {
    if (name !== key) return [[name, old]];
    const next = rest.length > 0 && isJsonObject(old) ? replaced(old, rest, value) : value;
    return isEmptyValue(next) ? [] : [[name, next]];
  });
  return Object.fromEntries(fields) as JsonObject;
}
