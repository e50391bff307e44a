import type { Json, JsonObject } from "@/core/json/value";
import { doubtfulMark, provenMark, type DecimalMark } from "@/core/values/decimal-mark";
import { unitNamed } from "@/core/values/measure";
import { readQuantity } from "@/core/values/quantity";
import type { Tile } from "@/core/view/blocks";
import { keysOf } from "@/core/view/json-size";
import { isLongCode, meaningOf, onlyLooksNumeric, type Meaning } from "./keys";
import { markNearby, readNumbers } from "./numeric";
import type { Place } from "./place";
import { inheritedUnit, unitKeyFor, unitKeysOf, type UnitKey } from "./units";

/** What a field's neighbours and parent say of how to read it. */
export interface Surroundings {
  place: Place;
  valueAt: (at: number) => Json;
  unitKeys: UnitKey[];
  mark: () => DecimalMark | undefined;
}

export function surroundingsOf(object: JsonObject, place: Place): Surroundings {
  const keys = keysOf(object);
  const valueAt = (at: number): Json => object[keys[at] ?? ""] ?? null;
  const unitKeys = unitKeysOf(keys, () => [Object.values(object)], place);
  return { place, valueAt, unitKeys, mark: markNearby(keys, (at) => [valueAt(at)]) };
}

type Figure = Omit<Tile, "label" | "note">;

/** A field's number, with the unit that the value itself names. Text that reads two ways keeps both readings. */
export function readField(key: Meaning, sent: Json, around?: Surroundings): Figure | null {
  if (around && isPagePosition(key, around.place)) return null;
  if (typeof sent === "number") {
    if (onlyLooksNumeric(key, sent, sent)) return null;
    return { value: sent, unit: null, ...(isLongCode(key, sent, 11) && { text: String(sent) }) };
  }
  if (typeof sent !== "string" || sent.length > 48 || !/\p{Nd}/u.test(sent)) return null;
  const reading = readNumbers(
    key,
    [sent],
    () => [sent],
    () => around?.mark(),
  );
  const quantity = reading && readQuantity(sent, reading.decimal);
  if (!quantity) return null;

  const text = sent.trim();
  const under = (mark: DecimalMark): number => readQuantity(text, mark)?.value ?? quantity.value;
  const isTwoWay = reading.doubtful !== undefined || doubtfulMark(text) !== undefined;
  const readings = isTwoWay && { readings: { ".": under("."), ",": under(",") } };
  const decimal = provenMark(text);
  if (reading.doubtful === undefined) return { text, ...quantity, ...(decimal && { decimal }), ...readings };
  return { value: text, unit: quantity.unit, text, ...readings };
}

/** Where the next page of a listing starts, which measures nothing. */
function isPagePosition({ snake }: Meaning, { id }: Place): boolean {
  return (
    /^(?:(?:next|prev|previous)_)?(?:after|before|next|prev|previous|cursor|offset|page)$/.test(snake) &&
    /(?:^|\.)(?:paging|pagination|page_?info|cursors?)(?:\.|$)/i.test(id)
  );
}

/** The unit of a bare number: from a `currency` or `unit` beside it, from its key, or from its parent's key. */
export function unitAround(key: string, around?: Surroundings): string | null {
  const meaning = meaningOf(key);
  const ofKey = meaning.measure?.unit ?? null;
  if (!around) return ofKey;
  const given = ofKey ?? inheritedUnit(around.place.key, meaning);
  const beside = unitKeyFor(key, around.unitKeys);
  return beside < 0 ? given : unitNamed(around.valueAt(beside), given);
}
