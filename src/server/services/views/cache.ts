import { getHeapStatistics } from "node:v8";
import { isMainThread } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { Refusal } from "@/core/refusal";

const MIB = 1024 * 1024;

const HEAP_BYTES = getHeapStatistics().heap_size_limit;

/** Each thread has its own. The main thread reads only small reports. */
const MOST_BYTES = Math.min((isMainThread ? 32 : 256) * MIB, Math.floor(HEAP_BYTES / 4));

// A report never changes and its id is never reused, so nothing here goes stale.
// Access is checked against the database before every read.
const cache = new LRUCache<string, object>({ maxSize: MOST_BYTES });

/** About what JSON text takes once parsed and laid out. An empty object is three bytes of text, and a hundred of memory. */
export function bytesOnceParsed(text: string): number {
  const opening = /[[{]/g;
  let containers = 0;
  while (opening.test(text)) containers++;
  return text.length * 8 + containers * 100;
}

/** Forgets enough to parse these payloads together, or refuses if the heap could never hold them. */
export function makeRoomFor(...texts: string[]): void {
  const bytes = texts.reduce((sum, text) => sum + bytesOnceParsed(text), 0);
  if (bytes > HEAP_BYTES * 0.75) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      "This needs more memory than the server has: the payloads hold millions of lists or objects. Raise Node's --max-old-space-size.",
    );
  }
  while (cache.size > 0 && cache.calculatedSize + bytes > MOST_BYTES) cache.pop();
}

export function recall<Value extends object>(key: string): Value | undefined {
  return cache.get(key) as Value | undefined;
}

/** The value under a key, made on first use. `bytesOf` estimates the memory that it holds. */
export function remember<Value extends object>(
  key: string,
  make: () => Value,
  bytesOf: (value: Value) => number,
): Value {
  const known = recall<Value>(key);
  if (known) return known;
  const value = make();
  // The largest report must fit beside its sort orders, or each of its pages would parse it again.
  cache.set(key, value, { size: Math.ceil(Math.min(bytesOf(value) + 1024, MOST_BYTES * 0.75)) });
  return value;
}
