import type { Json, JsonObject } from "@/core/json/value";

const wideObjects = new WeakMap<JsonObject, string[]>();

/** `Object.keys`, remembered for wide objects: listing a million keys takes far longer than serving a page. */
export function keysOf(object: JsonObject): string[] {
  const keys = wideObjects.get(object) ?? Object.keys(object);
  if (keys.length > 1000) wideObjects.set(object, keys);
  return keys;
}

/** About how long a value is as JSON. Counting stops once past `limit`, so a huge value costs no more than that. */
export function jsonSize(value: unknown, limit: number): number {
  if (typeof value === "string") return value.length + 3;
  if (typeof value !== "object" || value === null) return 8;
  let size = 2;
  // Checked before going deeper, so that the limit bounds the depth too.
  if (size > limit) return size;
  if (Array.isArray(value)) {
    for (const item of value) if ((size += jsonSize(item, limit - size)) > limit) break;
    return size;
  }
  const object = value as Record<string, Json>;
  for (const key of keysOf(object)) {
    if ((size += key.length + 3 + jsonSize(object[key], limit - size)) > limit) break;
  }
  return size;
}

const encoder = new TextEncoder();

/** Exactly how many bytes a value takes as JSON in UTF-8. */
export const jsonBytes = (value: unknown): number => encoder.encode(JSON.stringify(value)).length;

/** As many of the first items as fit in `budget` characters. */
export function fitting<Item>(items: Item[], budget: number): Item[] {
  let left = budget;
  const end = items.findIndex((item) => (left -= jsonSize(item, left)) < 0);
  return end < 0 ? items : items.slice(0, end);
}
