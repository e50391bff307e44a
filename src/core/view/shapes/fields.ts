import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import type { WholeBlock, WholeBlockOf } from "@/core/view/view";
import { linkToSources } from "./citations";
import { parseEmbeddedJson } from "./embedded";
import { surroundingsOf } from "./field-value";
import { findKey, meaningOf } from "./keys";
import { isAnswerList } from "./parts";
import { blockAt, placeUnder, type Place } from "./place";
import { isProse } from "./prose";
import { factOf, tileOf } from "./tiles";
import { dropRepeatedUnits } from "./units";

export const MOST_BLOCKS = 60;
const MODEL = ["model", "model_version", "model_id"];
const LONGEST_FACT_LIST = 12;

/**
 * An object's numbers gather in one block of tiles and its short values in one of facts, each where the
 * first of them stood. Every other field goes to `readChild`, for as long as the page has room.
 */
export function readFields(
  object: JsonObject,
  keys: string[],
  place: Place,
  readChild: (value: Json, place: Place) => WholeBlock[],
): WholeBlock[] {
  const blocks: WholeBlock[] = [];
  const kpi: WholeBlockOf<"kpi"> = blockAt(place, { kind: "kpi", tiles: [] }, "kpi");
  const facts: WholeBlockOf<"facts"> = blockAt(place, { kind: "facts", items: [] }, "facts");
  const overflow: [string, Json][] = [];
  const answers = new Set<WholeBlock>();
  const around = surroundingsOf(object, place);

  for (const key of keys) {
    const value = parseEmbeddedJson(object[key] ?? null);
    const tile = tileOf(key, value, around);
    if (tile) {
      if (kpi.tiles.push(tile) === 1) blocks.push(kpi);
    } else if (isFact(key, value, place)) {
      if (facts.items.push(factOf(key, value)) === 1) blocks.push(facts);
    } else {
      const depth = place.depth + (keys.length > 1 ? 1 : meaningOf(key).structure ? 0.125 : 0.5);
      const inner = blocks.length < MOST_BLOCKS ? readChild(value, placeUnder(place, key, depth)) : null;
      if (inner && (blocks.length === 0 || blocks.length + inner.length <= MOST_BLOCKS))
        blocks.push(...inner);
      else overflow.push([key, value]);
      if (inner && isAnswerList(value) && findKey(keys, MODEL) >= 0)
        for (const block of inner) if (block.kind === "markdown") answers.add(block);
    }
  }
  dropRepeatedUnits(kpi.tiles);
  linkToSources(blocks, object, keys);
  if (overflow.length > 0)
    blocks.push(blockAt(place, { kind: "json", value: Object.fromEntries(overflow) }, "more"));
  // What a model answered comes ahead of its ids, token counts and sources.
  return blocks.sort((a, b) => Number(answers.has(b)) - Number(answers.has(a)));
}

function isFact(key: string, value: Json, { key: parent, reading }: Place): boolean {
  if (typeof value === "string") return parent.snake !== "sections" && !isProse(value, key, reading);
  if (isJsonObject(value)) return keysOf(value).length === 0;
  if (!Array.isArray(value)) return true;
  const isShort =
    value.length > 0 &&
    value.length <= LONGEST_FACT_LIST &&
    value.every((item) => isScalar(item) && typeof item !== "string");
  return isShort && !(reading.insists && (reading.prefers === "table" || reading.prefers === "chart"));
}
