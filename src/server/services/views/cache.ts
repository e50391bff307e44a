import { isMainThread } from "node:worker_threads";
import { LRUCache } from "lru-cache";

const MIB = 1024 * 1024;

/** Each thread has its own. The main thread reads only small reports. */
const MOST_BYTES = (isMainThread ? 32 : 256) * MIB;

// A report never changes and its id is never reused, so nothing here goes stale.
// Access is checked against the database before every read.
const cache = new LRUCache<string, object>({ maxSize: MOST_BYTES });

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
  cache.set(key, value, { size: Math.min(Math.ceil(bytesOf(value)) + 1024, MOST_BYTES * 0.75) });
  return value;
}
