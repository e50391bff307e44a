import type { JsonObject } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/weigh";
import type { Place } from "./place";
import { headingKey } from "./prose";

const KIND = /^(?:text|markdown|paragraph|table|kpi|tiles|timeline)$/;

/** Whether a list holds the parts of a report, each with a shape of its own, rather than rows. */
export function areParts(records: JsonObject[], { key }: Place): boolean {
  if (key.snake === "sections" || key.snake === "blocks" || key.document) {
    return records.some(
      (record) => holdsShape(record) || namesKind(record) || headingKey(record, keysOf(record)),
    );
  }
  return records.every((record) => holdsShape(record) && ("columns" in record || "title" in record));
}

/** A part's `"type": "table"` says only what its shape does. */
export function withoutKind(part: JsonObject): JsonObject {
  if (!namesKind(part)) return part;
  const { type, ...content } = part;
  return content;
}

function namesKind(part: JsonObject): boolean {
  return typeof part.type === "string" && KIND.test(part.type) && keysOf(part).length > 1;
}

function holdsShape(record: JsonObject): boolean {
  return [record.rows, record.tiles, record.events].some(
    (list) => Array.isArray(list) && !list.every(isScalar),
  );
}
