import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import { readNumber } from "@/core/values/number";
import { isScalar, textOf } from "@/core/values/text";
import type { Fact, Tile } from "@/core/view/blocks";
import { keysOf } from "@/core/view/json-size";
import { findKey, meaningOf, onlyLooksNumeric } from "./keys";
import type { Place } from "./place";
import { dropRepeatedUnits } from "./units";

/** More numbers than this are a table. */
export const MOST_TILES = 1000;
const MOST_FIELDS = 8;
const LABEL = ["label", "name", "title", "metric", "kpi", "key"];
const VALUE = ["value", "val", "current", "count", "amount", "total"];

/** What a field's neighbours say of how to read it. */
export interface Surroundings {
  place: Place;
}

export function surroundingsOf(_object: JsonObject, place: Place): Surroundings {
  return { place };
}

export function factOf(key: string, value: Json): Fact {
  return { label: meaningOf(key).label, value };
}

/** The tile that a field makes: a number, text that reads as one, or an object with such a `value`. */
export function tileOf(key: string, value: Json, _around?: Surroundings): Tile | null {
  if (isJsonObject(value)) {
    const tile =
      "value" in value || ("amount" in value && "currency" in value && keysOf(value).length === 2)
        ? tileOfObject(value, key)
        : null;
    return typeof tile?.value === "number" ? tile : null;
  }
  const quantity = readNumber(value);
  if (!quantity) return null;
  const meaning = meaningOf(key);
  if (onlyLooksNumeric(meaning, value, quantity.value)) return null;
  return {
    label: meaning.label,
    value: quantity.value,
    unit: quantity.unit ?? meaning.measure?.unit ?? null,
  };
}

/** A list of labelled values, where its key or the preference says that they are tiles. */
export function tilesOfList(records: JsonObject[], { key, reading }: Place): Tile[] | null {
  const isAsked = reading.prefers === "kpi";
  if (
    records.length > MOST_TILES ||
    !(isAsked || (key.tiles && (key.structure || reading.prefers !== "table")))
  )
    return null;
  if (!key.tiles && !reading.insists && !records.every((record) => "value" in record)) return null;

  const tiles = records.map((record) => tileOfObject(record, null));
  if (!tiles.every((tile) => tile !== null)) return null;
  dropRepeatedUnits(tiles);
  // Readings of one measure, such as a value for each day, are a table.
  const repeats = new Set(tiles.map(({ label }) => label)).size < tiles.length;
  return key.structure ||
    key.snake === "kpis" ||
    (!repeats && tiles.some(({ value }) => typeof value === "number"))
    ? tiles
    : null;
}

function tileOfObject(object: JsonObject, key: string | null): Tile | null {
  const keys = Object.keys(object);
  if (keys.length > MOST_FIELDS) return null;
  const named = keys[findKey(keys, key === null ? LABEL : ["label", "title"])];
  const labelKey = named !== undefined && typeof object[named] === "string" ? named : undefined;
  const valueKey = keys[findKey(keys, VALUE)];
  const unitKey = keys.find(
    (name) => /^(?:units?|currency|suffix)$/i.test(name) && typeof object[name] === "string",
  );
  const label = labelKey === undefined ? key : textOf(object[labelKey] ?? null);
  const sent = valueKey === undefined ? undefined : object[valueKey];
  if (label === null || sent === undefined || !isScalar(sent)) return null;

  const read = readNumber(sent);
  const quantity =
    read && !(typeof sent === "string" && onlyLooksNumeric(meaningOf(label), sent, read.value)) ? read : null;
  const givenUnit = unitKey === undefined ? null : textOf(object[unitKey] ?? null) || null;
  const unit = quantity?.unit ?? givenUnit ?? (quantity && meaningOf(label).measure?.unit) ?? null;
  const notes = keys
    .filter(
      (name) =>
        name !== labelKey &&
        name !== valueKey &&
        object[name] !== null &&
        !(name === unitKey && (unit === givenUnit || !givenUnit)),
    )
    .map((name) => noteOf(name, object[name] ?? null));
  const note = notes.join(" · ");
  if (note.length > 400) return null;
  return {
    label: labelKey === undefined || label.includes("_") || labelKey !== "label" ? labelOf(label) : label,
    value: quantity?.value ?? (sent === null ? null : String(sent)),
    unit,
    ...(note && { note }),
  };
}

function noteOf(key: string, value: Json): string {
  const meaning = meaningOf(key);
  return meaning.prose ? textOf(value) : `${meaning.label}: ${textOf(value)}`;
}
