import { isJsonObject, type Json } from "@/core/json/value";
import { LIMITS } from "@/core/limits";
import { clip } from "@/core/values/text";
import { jsonBytes } from "@/core/view/json-size";

/** What a tool's own answer may take. The rest is for a warning about ignored arguments. */
export const ANSWER_BYTES = LIMITS.toolResultBytes - 1500;

export const fits = (answer: object): boolean => jsonBytes(answer) <= ANSWER_BYTES;

/** The largest number from `low` to `high` that passes, or `low` if none does. */
function largest(low: number, high: number, passes: (number: number) => boolean): number {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The answer that `build` makes of as many of the first items as fit. It takes at least one, so that paging moves on. */
export function fitPage<Item, Answer extends object>(
  items: Item[],
  build: (taken: Item[], isCut: boolean) => Answer,
): Answer {
  const whole = build(items, false);
  if (items.length <= 1 || fits(whole)) return whole;
  const first = (count: number): Answer => build(items.slice(0, count), true);
  return first(largest(1, items.length - 1, (count) => fits(first(count))));
}

/** Only an object's own fields, because a null inside a payload means something. */
export function withoutNulls<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) as Partial<Fields>;
}

/** Texts are not cut below this, so that ids, cursors and addresses stay whole. */
const SHORTEST_TEXT = 200;

/**
 * The last resort, for what no tool can page, such as a refusal that quotes much: the longest texts and lists are cut
 * until the result fits, and it says so. A client would otherwise cut it without a word.
 */
export function shortenToFit(result: object): object {
  const isShortEnough = (value: object): boolean => jsonBytes(value) <= LIMITS.toolResultBytes;
  if (isShortEnough(result)) return result;

  const plain = JSON.parse(JSON.stringify(result)) as Json;
  const cutTo = (length: number): object => ({
    ...(shorten(plain, length) as object),
    shortened: "This result was too long. Its longest texts and lists were cut, and end with …",
  });
  return cutTo(largest(0, LIMITS.toolResultBytes, (length) => isShortEnough(cutTo(length))));
}

function shorten(value: Json, length: number, isTop = true): Json {
  if (typeof value === "string") return clip(value, Math.max(length, SHORTEST_TEXT));
  if (Array.isArray(value)) {
    const kept = value.slice(0, length).map((item) => shorten(item, length, false));
    return kept.length < value.length ? [...kept, "…"] : kept;
  }
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).slice(0, isTop ? undefined : length);
  return Object.fromEntries(
    fields.map(([key, child]) => [clip(key, Math.max(length, SHORTEST_TEXT)), shorten(child, length, false)]),
  );
}
