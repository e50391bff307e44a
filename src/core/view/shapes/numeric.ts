import type { Json } from "@/core/json/value";
import type { DecimalMark } from "@/core/values/decimal-mark";
import { readNumber } from "@/core/values/number";
import { isStopwatch, readQuantity, readShare } from "@/core/values/quantity";
import { chooseMark, hasMark, markShownBy, type NumberReading } from "./choose-mark";
import { meaningOf, onlyLooksNumeric, saysQuantity, type Meaning } from "./keys";

/** `12B` is twelve billion or a seat. */
const CODE = /^\s*\d{1,3}[A-Z]\s*$/;
/** What a spreadsheet leaves where a formula failed. It says nothing of the column. */
const FORMULA_ERROR = /^#[A-Z/0]+[!?]?$/;
const LEAST_SHARE = 0.6;

/**
 * Null if the values measure nothing. `sample` decides that; `all` is searched for the decimal mark, since one
 * value settles it for the rest. `nearby` gives the mark of neighbouring fields or columns.
 */
export function readNumbers(
  key: Meaning,
  sample: Json[],
  all: () => Json[],
  nearby: () => DecimalMark | undefined,
): NumberReading | null {
  const judged = sample.filter((cell) => typeof cell !== "string" || !FORMULA_ERROR.test(cell));
  const numbers = judged.filter((cell) => measures(key, cell));
  if (numbers.length === 0 || numbers.length < judged.length * LEAST_SHARE) return null;
  const texts = numbers.filter((cell) => typeof cell === "string");
  if (texts.length === 0) return {};
  if (texts.length === numbers.length && texts.every((text) => needsKey(key, text))) return null;

  const code = texts.find((text) => CODE.test(text) && /[KMBGT]/.test(text));
  if (code !== undefined && !saysQuantity(key)) {
    if (judged.some((cell) => typeof cell === "string" && CODE.test(cell) && !readNumber(cell))) return null;
    if (numbers.every((cell) => /^\s*\d{1,2}\s*$/.test(String(cell)) || CODE.test(String(cell))))
      return { doubtful: code };
  }
  return chooseMark(key, all().filter(hasMark), numbers, nearby);
}

function measures(key: Meaning, cell: Json): boolean {
  const quantity = readQuantity(cell) ?? readQuantity(cell, ",");
  return quantity !== null && !onlyLooksNumeric(key, cell, quantity.value);
}

/** Whether text is a number only under a key that says so, and this key does not. */
function needsKey(key: Meaning, text: string): boolean {
  if (isStopwatch(text)) return !key.duration;
  const share = readShare(text);
  if (!share) return false;
  if (key.identifier || key.ordinal) return true;
  const mayBeMonth = (key.time || key.instant) && share.part <= 12;
  return !key.score && (mayBeMonth || !share.isClear);
}

/** The decimal mark of the numbers under all these keys, worked out once and only if asked for. */
export function markNearby(
  keys: string[],
  valuesAt: (at: number) => Json[],
  fallback?: DecimalMark,
): () => DecimalMark | undefined {
  let found: { mark?: DecimalMark } | undefined;
  const texts = (key: string, at: number): string[] =>
    valuesAt(at)
      .filter(hasMark)
      .filter((text) => measures(meaningOf(key), text));
  return () => (found ??= { mark: markShownBy(keys.flatMap(texts)) ?? fallback }).mark;
}

/** What a receipt says of a value that stayed text. */
export function doubtWarning(name: string, text: string): string {
  const advice = CODE.test(text) ? "an amount or a code" : "a decimal or a grouped number";
  return `${name} has "${text.trim()}", which may be ${advice}, so it is shown as text. If it measures something, send it as a JSON number.`;
}
