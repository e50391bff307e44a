import type { JsonObject } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import { headingOf } from "./heading";
import { placeUnder, type Place } from "./place";

const KIND = /^(?:text|markdown|paragraph|table|kpi|tiles|timeline)$/;

/** Whether a list holds the parts of a report, each with a shape of its own, rather than rows. */
export function areParts(records: JsonObject[], { key }: Place): boolean {
  if (key.snake === "sections" || key.snake === "blocks" || key.document) {
    return records.some(
      (record) => holdsShape(record) || namesKind(record) || headingOf(record, keysOf(record)),
    );
  }
  return records.every((record) => holdsShape(record) && ("columns" in record || "title" in record));
}

/** A part's content and its place. Its heading names the place, and its `"type": "table"` says only what its shape does. */
export function partAt(part: JsonObject, index: number, list: Place): [JsonObject, Place] {
  const heading = headingOf(part, keysOf(part));
  const dropped = [heading?.key, namesKind(part) && "type"];
  const content = Object.fromEntries(Object.entries(part).filter(([key]) => !dropped.includes(key)));
  const { id, key } = placeUnder(list, String(index));
  return [
    content,
    { ...list, ...(heading && { title: heading.text, trail: heading.text }), id, key, depth: list.depth + 1 },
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
