import { isJsonObject, type Json } from "@/core/json/value";

/** A text that two values share when a reader would call them the same: `7` and `"7"`, keys in any order. */
export function fingerprint(value: Json): string {
  if (value === null) return "";
  if (typeof value !== "object") return String(value).trim();
  return JSON.stringify(value, (_key, child: Json) =>
    isJsonObject(child)
      ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1)))
      : child,
  );
}

export function isSameValue(a: Json, b: Json): boolean {
  return a === b || fingerprint(a) === fingerprint(b);
}
