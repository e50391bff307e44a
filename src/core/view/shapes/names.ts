import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { isLink, isScalar } from "@/core/values/text";
import { keysOf } from "@/core/view/json-size";
import { findKey } from "./keys";

/** Keys that name the object that holds them, the likeliest first. */
export const NAME_KEYS =
  "display_name name title label full_name login username summary subject headline display_value plain_text email".split(
    " ",
  );
/** These name only a small object, which has little else to say. */
const SMALL_OBJECT_NAME_KEYS = [...NAME_KEYS, "text", "value", "key", "slug"];
const SMALL_OBJECT = 3;
const MOST_KEYS = 200;
const LONGEST_NAME = 200;
const MOST_NAMES = 20;

/** The key of the text that names an object. */
export function nameKeyOf(object: JsonObject): string | undefined {
  const all = keysOf(object);
  if (all.length > MOST_KEYS) return undefined;
  const keys = all.filter((key) => {
    const value = object[key];
    return typeof value === "string" && value !== "" && value.length <= LONGEST_NAME && !isLink(value);
  });
  const isSmall = all.length <= SMALL_OBJECT && all.every((key) => typeof object[key] === "string");
  return keys[findKey(keys, isSmall ? SMALL_OBJECT_NAME_KEYS : NAME_KEYS)];
}

/** What a person would call an object ("Urgent"), or a list of such objects ("bug, billing"). Null if it has no name. */
export function displayName(value: Json): string | null {
  if (Array.isArray(value)) {
    const names = value.slice(0, MOST_NAMES).map((item) => (isJsonObject(item) ? displayName(item) : null));
    if (names.length === 0 || names.includes(null)) return null;
    return names.join(", ") + (value.length > MOST_NAMES ? ` and ${value.length - MOST_NAMES} more` : "");
  }
  if (!isJsonObject(value)) return null;
  const key = nameKeyOf(value);
  if (key !== undefined) return String(value[key]);

  // `{"nodes": […]}` and `{"type": "select", "select": {…}}` only wrap what has the name.
  const keys = keysOf(value);
  const tagged = keys.length <= SMALL_OBJECT ? keys.find((each) => each === value.type) : undefined;
  const wrapper = keys.length === 1 ? keys[0] : tagged;
  const inner = wrapper === undefined ? null : (value[wrapper] ?? null);
  return isScalar(inner) ? (tagged && inner !== null ? String(inner) : null) : displayName(inner);
}
