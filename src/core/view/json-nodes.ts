import { isJsonObject, type Json } from "@/core/json/value";
import type { JsonNode } from "./blocks";
import { keysOf, jsonSize } from "./json-size";

export type JsonPath = (string | number)[];

/** A value up to this long travels with its node. A longer string has pieces of this length as its children. */
const INLINE = 2000;

export function nodeOf(key: JsonNode["key"], value: Json): JsonNode {
  const type = Array.isArray(value) ? "array" : isJsonObject(value) ? "object" : "value";
  const size = sizeOf(value);
  return size === 0 || jsonSize(value, INLINE) <= INLINE ? { key, type, size, value } : { key, type, size };
}

export function sizeOf(value: Json): number {
  if (typeof value === "string") return value.length > INLINE + 1 ? Math.ceil(value.length / INLINE) : 0;
  return Array.isArray(value) ? value.length : isJsonObject(value) ? keysOf(value).length : 0;
}

export function childrenOf(value: Json, offset: number, limit: number): JsonNode[] {
  const keys = isJsonObject(value) ? keysOf(value) : null;
  return Array.from({ length: Math.max(0, Math.min(limit, sizeOf(value) - offset)) }, (_, at) => {
    const key = keys?.[offset + at] ?? offset + at;
    return nodeOf(key, childAt(value, key) ?? null);
  });
}

/** The value that a path leads to, or undefined if it leads nowhere. */
export function valueAt(root: Json, path: JsonPath): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, key) => (value === undefined ? value : childAt(value, key)),
    root,
  );
}

function childAt(value: Json, key: string | number): Json | undefined {
  if (isJsonObject(value)) return Object.hasOwn(value, key) ? value[key] : undefined;
  const index = Number(key);
  if (!Number.isInteger(index) || index < 0 || index >= sizeOf(value)) return undefined;
  if (Array.isArray(value)) return value[index];
  const text = String(value);
  // A piece never starts inside an emoji.
  const edge = (at: number): number => (/[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at);
  return text.slice(edge(index * INLINE), edge((index + 1) * INLINE));
}
