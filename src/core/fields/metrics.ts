import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { clip, textOf } from "@/core/values/text";
import type { Tile } from "@/core/view/blocks";
import { keysOf } from "@/core/view/json-size";
import { gridOfCsv } from "@/core/view/shapes/csv";
import { parseEmbeddedJson } from "@/core/view/shapes/embedded";
import { surroundingsOf } from "@/core/view/shapes/field-value";
import { spendCells } from "@/core/view/shapes/grid";
import { meaningOf } from "@/core/view/shapes/keys";
import { type Place, placeUnder, rootPlace, TITLE_SEPARATOR } from "@/core/view/shapes/place";
import { tileOf } from "@/core/view/shapes/tiles";
import { labelWithoutUnit } from "@/core/view/shapes/units";
import { isWrapper, stepOf, UNNAMED_LIST } from "./field";
import { headingKeys, keyedList, lengthOf, sectionsOf, spelledOutTiles } from "./lists";
import { type Metric, METRICS_PER_SERIES } from "./metric";
import { tellApart } from "./tell-apart";

const DEEPEST = 9;
/** One more than a series tracks, so that its sender can be told of the excess. */
const MOST = METRICS_PER_SERIES + 1;

/** Where a value lies: the last key, and a metric's names up to there. */
interface MetricPath {
  key: string;
  field: string[];
  path: string[];
  label: string[];
  isInRecord: boolean;
  /** What the keys above say of how to read a number, such as its unit. */
  context: Place;
}

/** A field that holds something other than a number that is sure, such as `"timeout"`. */
export interface TextField extends Pick<Metric, "field" | "path"> {
  /** Its start. */
  text: string;
}

type Found = Record<Metric["kind"], Metric[]> & { texts: TextField[] };

/**
 * A payload's numbers, then the lengths of its lists, then as many cells as a series has room for. They come from
 * the payload alone, so no change of layout can add, lose or rename one. Those that read two ways are left for
 * `settleMetrics` to decide once the series is known.
 */
export function unsettledMetricsOf(payload: Json): Metric[] {
  return fieldsOf(payload).metrics;
}

/** Unsettled metrics, and the fields that hold text instead, by which a limit tells "missing" from "unreadable". */
export function fieldsOf(payload: Json): { metrics: Metric[]; texts: TextField[] } {
  const found: Found = { number: [], length: [], cell: [], texts: [] };
  const context = rootPlace();
  const root: MetricPath = { key: "", field: [], path: [], label: [], isInRecord: false, context };
  const content = parseEmbeddedJson(payload);
  if (!addNumber(found, root, "value", tileOf("value", content))) visit(found, root, content);

  const own = [...found.number, ...found.length].slice(0, MOST);
  const cells = found.cell.slice(0, Math.max(0, METRICS_PER_SERIES - own.length));
  return { metrics: tellApart([...own, ...cells]), texts: found.texts };
}

function visit(found: Found, place: MetricPath, value: Json): void {
  if (place.field.length > DEEPEST) return;
  if (Array.isArray(value)) return visitList(found, place, value);
  if (isJsonObject(value)) return visitObject(found, place, value);
  const { reading } = place.context;
  const grid =
    typeof value === "string" && value.includes("\n") ? gridOfCsv(value, reading.spareCells) : null;
  if (!grid) return;
  spendCells(reading, grid);
  addLength(found, place, grid.rows.length);
}

function visitList(found: Found, place: MetricPath, list: Json[]): void {
  const tiles = spelledOutTiles(place.key, list);
  for (const { name, label, content } of tiles ?? []) {
    const tile = tileOf(name, content, surroundingsOf(content, place.context));
    if (!addNumber(found, place, name, tile && { ...tile, label }))
      addText(found, place, name, tile?.value ?? content);
  }
  if (tiles) return;

  const sections = sectionsOf(place.key, list);
  if (!sections) return addLength(found, place, lengthOf(list));
  for (const { heading, content } of sections)
    visitObject(found, heading === undefined ? place : under(place, heading, heading), content);
}

function visitObject(found: Found, place: MetricPath, object: JsonObject): void {
  const keys = keysOf(object);
  const list = keyedList(object, keys);
  if (list) addLength(found, place, list.length);
  if (list && !list.hasCells) return;

  const inner = list ? { ...place, isInRecord: true } : place;
  const around = surroundingsOf(object, place.context);
  const skipped = headingKeys(object, keys);
  for (const key of keys) {
    if (skipped.includes(key)) continue;
    const value = parseEmbeddedJson(object[key] ?? null);
    const name = isJsonObject(value) && typeof value.label === "string" ? value.label : key;
    if (addNumber(found, inner, key, tileOf(key, value, around), name)) continue;
    addText(found, inner, key, value);
    if (mayHoldMetrics(value)) visit(found, under(inner, key), value);
  }
}

function mayHoldMetrics(value: Json): boolean {
  return typeof value === "string" ? value.includes("\n") : typeof value === "object" && value !== null;
}

function under(parent: MetricPath, key: string, label = meaningOf(key).label): MetricPath {
  const place = { ...parent, key, path: [...parent.path, key], context: placeUnder(parent.context, key) };
  if (isWrapper(key)) return place;
  return { ...place, field: [...parent.field, stepOf(key)], label: [...parent.label, label] };
}

/** Adds a tile's number, and says whether it had one. A tile that spells out its `name` is known by that. */
function addNumber(found: Found, place: MetricPath, key: string, tile: Tile | null, name = key): boolean {
  const value = typeof tile?.value === "number" ? tile.value : tile?.readings?.["."];
  if (!tile || value === undefined) return false;
  const { text, decimal, readings } = tile;
  if (value !== tile.value) addText(found, place, name, tile.value);
  add(found, place.isInRecord ? "cell" : "number", {
    field: [...place.field, stepOf(name)],
    path: [...place.path, key],
    label: [...place.label, labelWithoutUnit(tile)],
    value,
    unit: tile.unit && clip(tile.unit, 40),
    ...(text !== undefined && { text }),
    ...(decimal && { decimal }),
    ...(readings && { readings }),
    ...(value !== tile.value && { isDoubtful: true }),
  });
  return true;
}

function addText({ texts }: Found, { field, path }: MetricPath, key: string, value: Json): void {
  if (typeof value === "object" || texts.length >= MOST) return;
  texts.push({
    field: [...field, stepOf(key)].join("."),
    path: pathOf([...path, key]),
    text: clip(textOf(value), 160),
  });
}

const pathOf = (keys: string[]): string => keys.map((key) => clip(key, 80)).join(".") || ".";

function addLength(found: Found, { key, field, path, label, isInRecord }: MetricPath, length: number): void {
  // "Results" is a better name than "Rows", though it is no part of the field.
  const names = isWrapper(key) && !meaningOf(key).structure ? [...label, meaningOf(key).label] : label;
  add(found, isInRecord ? "cell" : "length", {
    field: field.length > 0 ? field : [UNNAMED_LIST],
    path,
    label: names.length > 0 ? names : ["Rows"],
    value: length,
    unit: null,
  });
}

function add(
  found: Found,
  kind: Metric["kind"],
  {
    field,
    path,
    label,
    ...figure
  }: Pick<MetricPath, "field" | "path" | "label"> & Omit<Metric, "field" | "path" | "label" | "kind">,
): void {
  if (found[kind].length >= MOST) return;
  found[kind].push({
    field: field.join("."),
    path: pathOf(path),
    label: clip(label.map((step) => clip(step, 160)).join(TITLE_SEPARATOR), 160),
    kind,
    ...figure,
  });
}
