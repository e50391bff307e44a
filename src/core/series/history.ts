// A metric's recent values are read and written for every report, so they are packed as text: JSON handles one
// string many times faster than thirty numbers. A value takes four characters, which keep about five digits,
// and its day of the week one more.

export interface Sample {
  value: number;
  weekday: number;
}

const WIDTH = 5;
/** The 64 characters from "#" on, but for the backslash, need no escaping in JSON. */
const FIRST = 35;
const BACKSLASH = 92;
const LARGEST = 3e38;

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

const toCode = (digit: number): number => digit + FIRST + (digit + FIRST >= BACKSLASH ? 1 : 0);
const toDigit = (code: number): number => code - FIRST - (code > BACKSLASH ? 1 : 0);

export function pack({ value, weekday }: Sample): string {
  float[0] = Math.max(-LARGEST, Math.min(LARGEST, value));
  const word = ((bits[0] ?? 0) + 128) >>> 8;
  return String.fromCharCode(
    toCode(word >> 18),
    toCode((word >> 12) & 63),
    toCode((word >> 6) & 63),
    toCode(word & 63),
    toCode(weekday),
  );
}

export const countOf = (packed: string): number => packed.length / WIDTH;

export const lastOf = (packed: string, count: number): string => packed.slice(-count * WIDTH);

export const withoutLast = (packed: string): string => packed.slice(0, -WIDTH);

function valueAt(packed: string, index: number): number {
  let word = 0;
  for (let at = index * WIDTH; at < index * WIDTH + 4; at++)
    word = (word << 6) | toDigit(packed.charCodeAt(at));
  bits[0] = word << 8;
  return float[0] ?? 0;
}

export function unpack(packed: string): Sample[] {
  return Array.from({ length: countOf(packed) }, (_, index) => ({
    value: valueAt(packed, index),
    weekday: toDigit(packed.charCodeAt(index * WIDTH + 4)),
  }));
}

/** Whether some packed value is at most `value` and another at least. It seldom needs to read many. */
export function spans(packed: string, value: number): boolean {
  let hasLower = false;
  let hasHigher = false;
  for (let index = countOf(packed) - 1; index >= 0 && !(hasLower && hasHigher); index--) {
    const each = valueAt(packed, index);
    hasLower ||= each <= value;
    hasHigher ||= each >= value;
  }
  return hasLower && hasHigher;
}
