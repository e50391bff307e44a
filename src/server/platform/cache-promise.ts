import type { LRUCache } from "lru-cache";

/** Caches the promise and not its result, so that clearing the cache also drops a look-up that is under way. */
export function cachePromise<Value>(
  cache: LRUCache<string, Promise<Value>>,
  key: string,
  load: () => Promise<Value>,
): Promise<Value> {
  let value = cache.get(key);
  if (!value) {
    cache.set(key, (value = load()));
    value.catch(() => cache.delete(key));
  }
  return value;
}
