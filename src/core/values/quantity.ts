import type { Json } from "@/core/json/value";
import { convert, isTimeUnit } from "./convert";
import type { DecimalMark } from "./decimal-mark";
import { readNumber, type Quantity } from "./number";

const LONGEST = 48;
const AMOUNT = String.raw`\d{1,9}(?:\.\d+)?`;
const SPAN = new RegExp(String.raw`(${AMOUNT}) ?([a-zµ]{1,12})(?:,? and |,? )?`, "gy");
const ISO_DURATION = new RegExp(`^P(?:(\\d+)D)?(?:T(?:(${AMOUNT})H)?(?:(${AMOUNT})M)?(?:(${AMOUNT})S)?)?$`);
const STOPWATCH = /^(?:(\d+) days?,? )?(\d{1,4}):([0-5]\d):([0-5]\d(?:\.\d+)?)$/;
const SHARE = /^(\d[\d.,]*)( ?\/ ?| of | out of )([1-9][\d.,]*)((?: \p{L}+){0,2}(?: \([\d.]+ ?%\))?)$/u;

/** A number, a duration such as `7m 18s` in seconds, or a score or count such as `39/41` at its first number. */
export function readQuantity(value: Json, decimal?: DecimalMark): Quantity | null {
  const number = readNumber(value, decimal);
  if (number || typeof value !== "string" || value.length > LONGEST) return number;
  const text = value.trim();
  // Most cells are words, and each of the patterns below starts with one of these.
  if (!/^[\dP]/.test(text)) return null;
  const seconds = readDuration(text);
  if (seconds !== null) return { value: Number(seconds.toPrecision(15)), unit: "s" };
  const share = readShare(text, decimal);
  return share && { value: share.part, unit: null };
}

function readDuration(text: string): number | null {
  const parts = (ISO_DURATION.exec(text) ?? STOPWATCH.exec(text))?.slice(1);
  if (parts?.some(Boolean)) {
    return [86_400, 3600, 60, 1].reduce((sum, size, at) => sum + size * Number(parts[at] ?? 0), 0);
  }
  let [seconds, length, larger] = [0, 0, Infinity];
  for (const [matched, amount, unit = ""] of text.matchAll(SPAN)) {
    const size = isTimeUnit(unit) ? convert(1, unit, "s") : null;
    if (size === null || size >= larger) return null;
    [seconds, length, larger] = [seconds + Number(amount) * size, length + matched.length, size];
  }
  return length > 0 && length === text.length ? seconds : null;
}

/** `01:23:45` may as well be a time of day. */
export function isStopwatch(text: string): boolean {
  return STOPWATCH.test(text.trim());
}

export interface Share {
  part: number;
  /** All that follows the first number: `/41`. */
  rest: string;
  /** False where it may be a date, a span of years or an idiom: `12/25`, `2025/2026`, `24/7`. */
  isClear: boolean;
}

export function readShare(text: string, decimal?: DecimalMark): Share | null {
  const [, first = "", between = "", second = "", after = ""] = SHARE.exec(text.trim()) ?? [];
  if (first === "") return null;
  const [part, total] = [first, second].map(
    (each) => (readNumber(each, decimal) ?? readNumber(each, ","))?.value,
  );
  if (part === undefined || total === undefined) return null;
  const mayBeDate =
    between.trim() === "/" &&
    Number.isInteger(part) &&
    part > 0 &&
    ((part <= 12 && total <= 31) || /^(?:19|20)\d\d$/.test(second));
  return { part, rest: between + second + after, isClear: part <= total && !mayBeDate };
}
