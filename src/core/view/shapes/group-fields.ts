import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { readNumber } from "@/core/values/number";
import { isLink, isScalar } from "@/core/values/text";
import { jsonSize } from "@/core/view/json-size";
import { isEmptyValue } from "./grid";
import { meaningOf } from "./keys";
import { toneOfState } from "./states";
import { isTime } from "./time-series";

/**
 * What a field is to a record that holds a list of other records:
 * - `label`, `period` and `id` say which group it is.
 * - `summary` only sums up the members, or says when and where they were gathered.
 * - `state` and `text` may do either.
 * - `own` is data in its own right, so the record is more than a group.
 */
export type GroupField = "label" | "period" | "id" | "summary" | "state" | "text" | "own";

const LONGEST_LABEL = 300;
const TALLY =
  /(?:^|_)(?:count|num|tests|pass(?:ed|es)|fail(?:ed|s|ures)|errors|warnings|skipped|pending|duration|elapsed|time|timeout|line|column|index|retry)(?:_|$)/;
const FINDING_TEXT = /(?:^|_)(?:message|msg|error|reason|severity|result|outcome)$/;

export function kindOfField(key: string, value: Json): GroupField {
  const meaning = meaningOf(key);
  if (typeof value === "boolean" || Array.isArray(value)) return "summary";
  if (isJsonObject(value)) {
    const texts = Object.values(value).filter((each) => typeof each === "string");
    if (texts.length < Object.keys(value).length || jsonSize(value, LONGEST_LABEL) > LONGEST_LABEL)
      return "text";
    return texts.every(isTime) ? "period" : "label";
  }
  if (isState(key, value)) return "state";
  if (isTime(value) && (meaning.time || typeof value === "string"))
    return /(?:_at|.time)$/.test(meaning.snake) ? "summary" : "period";
  if (meaning.identifier || isLink(value)) return "id";
  if (meaning.year || meaning.snake === "key") return "label";
  if (readNumber(value) !== null && !meaning.name) {
    return TALLY.test(meaning.snake) ? "summary" : meaning.ordinal ? "label" : "own";
  }
  const text = String(value);
  return meaning.prose || text.length > LONGEST_LABEL || text.includes("\n") ? "text" : "label";
}

function isState(key: string, value: Json): boolean {
  const { category, prose } = meaningOf(key);
  return typeof value === "string" && (category || (!prose && toneOfState(value) !== null));
}

export function hasState(record: JsonObject): boolean {
  return Object.entries(record).some(([key, value]) => isState(key, value));
}

/** Whether a record reports something (a number, a state, a message), unlike a tag or a contact. */
export function reportsSomething(record: JsonObject, depth = 3): boolean {
  return Object.entries(record).some(([key, value]) => {
    if (isEmptyValue(value)) return false;
    if (Array.isArray(value)) return !isScalar(value[0] ?? null);
    if (isJsonObject(value)) return depth > 1 && reportsSomething(value, depth - 1);
    const { identifier, snake } = meaningOf(key);
    return isState(key, value) || FINDING_TEXT.test(snake) || (!identifier && readNumber(value) !== null);
  });
}
