import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readNumber } from "@/core/values/number";
import { isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import type { WholeBlock } from "@/core/view/view";
import { matchDatasets } from "./chart-input";
import { gridOfCsv } from "./csv";
import { withHeadersJoined } from "./detached-headers";
import { parseEmbeddedJson, parseEmbeddedItems } from "./embedded";
import { MOST_BLOCKS, readFields } from "./fields";
import { countsFromZero, mostly } from "./grid";
import { charted, tableOf, timelineOrTable } from "./grid-blocks";
import { headingOf, underHeading } from "./heading";
import {
  areDates,
  areNumbers,
  matchParallelLists,
  gridOfLikeObjects,
  gridOfPairs,
  recordsOfKeyed,
} from "./keyed-table";
import { meaningOf } from "./keys";
import { matchNamedTable, gridOfBareLists, type TableMatch } from "./named-table";
import { areParts, partAt } from "./parts";
import { blockAt, type Place } from "./place";
import { isProseList, isTextList, markdownOfList, markdownOfSections, markdownOfText } from "./prose";
import { readGroups, readRows } from "./read-rows";
import { chartedBySeries } from "./series-chart";
import { MOST_TILES, tileOf, tilesOfList } from "./tiles";
import { isPoint, pointsOfPairs } from "./time-series";
import { gridOfDatedLines, isNamedTimeline, wantsTimeline } from "./timeline";
import { areBranches, treeOf } from "./tree";

/** Below this, titles grow too long to help, and a tree reads better. */
const DEEPEST = 4;
const MOST_FACTS = 100;
const MOST_TILE_ROWS = 12;

/** The blocks that a value gives, in the payload's order. */
export function readValue(sent: Json, place: Place): WholeBlock[] {
  const value = parseEmbeddedJson(sent);
  if (Array.isArray(value)) return readList(value, place);
  if (isJsonObject(value)) return readObject(value, place);
  const isWholePayload = place.id === "";
  if (typeof value === "string" && !(isWholePayload && tileOf("value", value))) {
    const grid = gridOfCsv(value, place.reading.spareCells);
    if (grid) return [timelineOrTable(grid, place)];
    return [blockAt(place, { kind: "markdown", text: markdownOfText(value, place) })];
  }
  return readFields({ value }, ["value"], place, readValue);
}

function readList(sent: Json[], place: Place): WholeBlock[] {
  const { prefers, insists } = place.reading;
  if (sent.length === 0) {
    const isTimeline =
      wantsTimeline(place) &&
      (isNamedTimeline(place) || (prefers === "timeline" && (insists || place.key.events)));
    return [
      isTimeline
        ? blockAt(place, { kind: "timeline", events: [] })
        : tableOf({ headings: [], rows: [] }, place),
    ];
  }

  const list = typeof sent[0] === "string" ? parseEmbeddedItems(sent) : sent;

  const points = pointsOfPairs(list);
  if (points) return readRows(points, place);
  if (list.every((item) => Array.isArray(item)))
    return [timelineOrTable(gridOfBareLists(list, place.reading.spareCells), place)];
  if (list.some(isJsonObject) && list.every((item) => item === null || isJsonObject(item))) {
    return readRecords(
      list.map((item) => item ?? {}),
      place,
    );
  }
  if (list.every(isScalar)) return readScalars(list, place);
  if (!mostly(list, isJsonObject)) return [treeOf(list, place)];
  // A remark among the rows, such as "…and 12 more", does not cost the table.
  const strays = list.filter((item) => !isJsonObject(item));
  return [
    ...readRecords(list.filter(isJsonObject), place),
    ...readList(strays, { ...place, id: `${place.id}~more` }),
  ];
}

function readScalars(list: Json[], place: Place): WholeBlock[] {
  const { prefers, insists } = place.reading;
  if (prefers === "chart" && areNumbers(list)) {
    return [
      tableOf(
        { headings: [{ key: "position" }, { key: "value" }], rows: list.map((item, at) => [at + 1, item]) },
        place,
      ),
    ];
  }

  const texts = list.filter((item) => item !== null);
  if (isTextList(texts) && texts.length > 0 && !areNumbers(texts)) {
    const dated = wantsTimeline(place) ? gridOfDatedLines(texts) : null;
    if (dated) return [timelineOrTable(dated, place)];
    const isColumn = prefers === "table" && (insists || !(isProseList(texts) || place.key.points));
    if (!isColumn) return [blockAt(place, { kind: "markdown", text: markdownOfList(texts, place) })];
  }
  return [tableOf({ headings: [{ key: "value" }], rows: list.map((item) => [item]) }, place)];
}

function readRecords(records: JsonObject[], place: Place): WholeBlock[] {
  const { prefers, insists } = place.reading;
  const tiles = tilesOfList(records, place);
  if (tiles) return [blockAt(place, { kind: "kpi", tiles }, "kpi")];

  const text = prefers === "table" ? null : markdownOfSections(records, place);
  if (text !== null) return [blockAt(place, { kind: "markdown", text })];

  const [first = {}] = records;
  if (records.length === 1 && prefers === "kpi" && insists) return readObject(first, place);
  if (records.length <= MOST_BLOCKS / 2 && areParts(records, place)) {
    const blocks = records.flatMap((record, at) => readObject(...partAt(record, at, place)));
    if (blocks.length <= MOST_BLOCKS) return blocks;
  }
  return readRows(records, place);
}

function readObject(sent: JsonObject, place: Place): WholeBlock[] {
  const object = place.depth > DEEPEST ? sent : withHeadersJoined(sent);
  const keys = keysOf(object);
  if (keys.length === 0 || place.depth > DEEPEST) return [treeOf(object, place)];
  const values = keys.map((key) => object[key] ?? null);

  if (keys.length > 1 && countsFromZero(keys)) return readList(values, place);
  if (areDates(keys) && values.every(isScalar)) {
    const block = timelineOrTable(gridOfPairs(object, keys, place.key.measure?.unit), place);
    return block.kind === "table" && areNumbers(values) ? charted(block) : [block];
  }
  const like = gridOfLikeObjects(keys, values, place.reading.spareCells);
  const keyed = like || Array.isArray(values[0]) ? recordsOfKeyed(keys, values) : null;
  const grouped = keyed && readGroups(keyed, place);
  if (grouped) return grouped;
  if (like && areBranches(values)) return [treeOf(object, place)];
  const asksForTiles =
    place.reading.prefers === "kpi" && place.reading.insists && keys.length <= MOST_TILE_ROWS;
  if (like && !asksForTiles) return [timelineOrTable(like, place)];

  if (areTooMany(values)) {
    return [values.every(isScalar) ? tableOf(gridOfPairs(object, keys), place) : treeOf(object, place)];
  }
  const tile = place.id === "" ? tileOf("value", object) : null;
  if (tile) return [blockAt(place, { kind: "kpi", tiles: [tile] }, "kpi")];

  const heading = headingOf(object, keys);
  const blocks = readNamed(
    object,
    keys.filter((key) => key !== heading?.key),
    place,
  );
  return heading ? underHeading(blocks, heading, place) : blocks;
}

/** More fields than anyone would read as tiles and facts. */
function areTooMany(values: Json[]): boolean {
  if (values.length <= MOST_FACTS) return false;
  return (
    values.length > MOST_TILES || values.filter((value) => readNumber(value) === null).length > MOST_FACTS
  );
}

/** Whatever table the object spells out, and its other fields. */
function readNamed(object: JsonObject, keys: string[], place: Place): WholeBlock[] {
  const match =
    matchNamedTable(object, keys, place) ?? matchDatasets(object, keys) ?? matchParallelLists(object, keys);
  const used = new Set(match?.used);
  const matched = match ? readMatch(match, place) : [];
  if (nameKeyColumn(matched, object.key)) used.add("key");

  const fields = readFields(
    object,
    keys.filter((key) => !used.has(key)),
    place,
    readValue,
  );
  if (!match) nameKeyColumn(fields, object.key);
  // A table that names its columns is what the object is for. Bare lists keep their place among the fields.
  const leads = used.has(keys[0] ?? "") || keys.some((key) => used.has(key) && meaningOf(key).structure);
  return leads ? [...matched, ...fields] : [...fields, ...matched];
}

/** Lists of times and of numbers, side by side, are also a chart. */
function readMatch({ grid }: TableMatch, place: Place): WholeBlock[] {
  const block = timelineOrTable(grid, place);
  const first = Object.fromEntries(grid.headings.map(({ key }, at) => [key, grid.rows[0]?.[at] ?? null]));
  return block.kind === "table" && !grid.hasHeader && isPoint(first) ? chartedBySeries(block, []) : [block];
}

/** Marks the column that a `key` beside a table names as identifying its rows. */
function nameKeyColumn(blocks: WholeBlock[], name: Json | undefined): boolean {
  const table = blocks.find((block) => block.kind === "table");
  if (!table || typeof name !== "string") return false;
  const column = table.columns.findIndex(({ key }) => meaningOf(key).snake === meaningOf(name).snake);
  if (column >= 0) table.key = column;
  return column >= 0;
}
