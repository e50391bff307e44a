const LONGEST = 200;
const REMEMBERED = 5000;

/**
 * Remembers what a function makes of a payload's key. An agent sends the same keys in every report, and reading one
 * costs more than the rest of its view. An LRU cache's bookkeeping would take most of the gain.
 */
export function memoizeByKey<Value>(read: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (key.length > LONGEST) return read(key);
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= REMEMBERED) known.clear();
      known.set(key, (value = read(key)));
    }
    return value;
  };
}
