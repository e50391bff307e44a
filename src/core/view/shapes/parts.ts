import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import { parseEmbeddedJson } from "./embedded";
import { isEmptyValue, isRecordList } from "./grid";
import { headingOf } from "./heading";
import { meaningOf } from "./keys";
import { placeUnder, type Place } from "./place";

const KIND = /^(?:text|markdown|paragraph|table|kpi|tiles|timeline)$/;
const ANSWER = /^(?:content|text|output|answer|response|completion|markdown|result|json)$/;
/** What is said about an answer, rather than in it. */
const ABOUT_ANSWER = /(?:^|_)(?:index|id|role|type|reason|status|model)$/;
const SHORTEST_ANSWER = 200;

/** Whether a list holds the parts of a report, each with a shape of its own, rather than rows. */
export function areParts(records: JsonObject[], { key }: Place): boolean {
  if (records.every((record) => wrapsAnswer(record, records.length === 1))) return true;
  // One record with no plain value of its own would be a row of nothing but nested cells.
  const values = records.length === 1 ? Object.values(records[0] ?? {}) : [];
  if (values.length > 1 && !values.some(isScalar) && values.some(isRecordList)) return true;
  if (key.snake === "sections" || key.snake === "blocks" || key.document) {
    return records.some(
      (record) => holdsShape(record) || namesKind(record) || headingOf(record, keysOf(record)),
    );
  }
  return records.every((record) => holdsShape(record) && ("columns" in record || "title" in record));
}

/** Whether a value is the list in which a model's response holds its answer. */
export function isAnswerList(value: Json): boolean {
  return isRecordList(value) && value.every((record) => wrapsAnswer(record, value.length === 1));
}

/** A part's content and its place. Its heading names the place, and its `"type": "table"` says only what its shape does. */
export function partAt(part: JsonObject, index: number, list: Place): [JsonObject, Place] {
  const heading = headingOf(part, keysOf(part));
  const dropped = [heading?.key, namesKind(part) && "type"];
  const content = Object.fromEntries(Object.entries(part).filter(([key]) => !dropped.includes(key)));
  const { id, key } = placeUnder(list, String(index));
  return [
    content,
    {
      ...list,
      ...(heading && { title: heading.text, titlePrefix: heading.text }),
      id,
      key,
      depth: list.depth + 0.5,
    },
  ];
}

function namesKind(part: JsonObject): boolean {
  return typeof part.type === "string" && KIND.test(part.type) && keysOf(part).length > 1;
}

function holdsShape(record: JsonObject): boolean {
  return [record.rows, record.tiles, record.events].some(
    (list) => Array.isArray(list) && !list.every(isScalar),
  );
}

/** Whether a record holds a text or JSON, at any depth, and otherwise says only how that came about. */
function wrapsAnswer(record: JsonObject, isAlone: boolean): boolean {
  let answers = 0;
  const isEnvelope = (object: JsonObject): boolean =>
    keysOf(object).every((key) => {
      const value = object[key] ?? null;
      if (isEmptyValue(value)) return true;
      if (!isScalar(value)) return [value].flat().every((item) => isJsonObject(item) && isEnvelope(item));
      const { snake } = meaningOf(key);
      if (typeof value !== "string" || !ANSWER.test(snake)) return ABOUT_ANSWER.test(snake);
      const isLong =
        value.length > SHORTEST_ANSWER || value.includes("\n") || (isAlone && / \S+ /.test(value));
      if (isLong || parseEmbeddedJson(value) !== value) answers++;
      return true;
    });
  return isEnvelope(record) && answers > 0;
}
