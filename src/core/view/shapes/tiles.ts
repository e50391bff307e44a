import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { labelOf } from "@/core/values/label";
import { unitNamed } from "@/core/values/measure";
import { isScalar, textOf } from "@/core/values/text";
import type { Fact, Tile } from "@/core/view/blocks";
import { keysOf } from "@/core/view/json-size";
import { readField, surroundingsOf, unitAround, type Surroundings } from "./field-value";
import { findKey, isEpochUnder, meaningOf } from "./keys";
import type { Place } from "./place";
import { dropRepeatedUnits } from "./units";

/** More numbers than this are a table. */
export const MOST_TILES = 1000;
const MOST_FIELDS = 8;
const LABEL = ["label", "name", "title", "metric", "kpi", "key"];
const VALUE = ["value", "val", "current", "count", "amount", "total"];

/** The tile that a field makes: a number, text that reads as one, or an object with such a `value`. */
export function tileOf(key: string, value: Json, around?: Surroundings): Tile | null {
  if (isJsonObject(value)) {
    const isAmount = "amount" in value && "currency" in value && keysOf(value).length === 2;
    const tile = "value" in value || isAmount ? tileOfObject(value, key, around) : null;
    return typeof tile?.value === "number" || tile?.readings ? tile : null;
  }
  const meaning = meaningOf(key);
  const figure = readField(meaning, value, around);
  return figure && { label: meaning.label, ...figure, unit: figure.unit ?? unitAround(key, around) };
}

export function factOf(key: string, value: Json): Fact {
  const meaning = meaningOf(key);
  const time = isEpochUnder(meaning, value) ? readMoment(value)?.iso : undefined;
  return { label: meaning.label, value, ...(time && { time }) };
}

/** A list of labelled values, where its key or the preference says that they are tiles. */
export function tilesOfList(records: JsonObject[], place: Place): Tile[] | null {
  const { key, reading } = place;
  const isAsked = reading.prefers === "kpi";
  if (
    records.length > MOST_TILES ||
    !(isAsked || (key.tiles && (key.structure || reading.prefers !== "table")))
  )
    return null;
  if (!key.tiles && !reading.insists && !records.every((record) => "value" in record)) return null;

  const values = Object.fromEntries(records.map((record, at) => [at, record.value ?? null]));
  const around = surroundingsOf(values, place);
  const tiles = records.map((record) => tileOfObject(record, null, around));
  if (!tiles.every((tile) => tile !== null)) return null;
  dropRepeatedUnits(tiles);
  // Readings of one measure, such as a value for each day, are a table.
  const repeats = new Set(tiles.map(({ label }) => label)).size < tiles.length;
  const hasNumbers = tiles.some(({ value, readings }) => typeof value === "number" || readings);
  if (!key.structure && key.snake !== "kpis" && (repeats || !hasNumbers)) return null;
  return tiles;
}

function tileOfObject(object: JsonObject, key: string | null, around?: Surroundings): Tile | null {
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

  // The sender called it a value, so only a label that says otherwise makes its text something else.
  const figure =
    typeof sent === "number"
      ? { value: sent, unit: null }
      : readField({ ...meaningOf(label), quantity: true }, sent, around);
  const written = unitKey === undefined ? null : textOf(object[unitKey] ?? null) || null;
  const givenUnit = (unitKey?.toLowerCase() === "currency" && unitNamed(written, null)) || written;
  const ofKey = typeof figure?.value === "number" ? unitAround(label, around) : null;
  const unit = figure?.unit ?? (ofKey === "cents" ? unitNamed(givenUnit, ofKey) : (givenUnit ?? ofKey));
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
    label: labelKey === "label" && !label.includes("_") ? label : labelOf(label),
    value: sent === null ? null : String(sent),
    ...figure,
    unit,
    ...(note && { note }),
  };
}

function noteOf(key: string, value: Json): string {
  const meaning = meaningOf(key);
  return meaning.prose ? textOf(value) : `${meaning.label}: ${textOf(value)}`;
}
