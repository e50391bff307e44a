import type { Json } from "@/core/json/value";
import { isTimeUnit } from "@/core/values/convert";
import { currencyOf } from "@/core/values/currency";
import { customaryMark, doubtfulMark, provenMark, type DecimalMark } from "@/core/values/decimal-mark";
import { readNumber } from "@/core/values/number";
import { isStopwatch, readQuantity, readShare } from "@/core/values/quantity";
import { meaningOf, onlyLooksNumeric, saysQuantity, type Meaning } from "./keys";

/** How the values under one key read as numbers: a column's cells, or a field's one value. */
export interface NumberReading {
  decimal?: DecimalMark;
  /** A value that still reads two ways, so that all of them stay text. */
  doubtful?: string;
}

/** `12B` is twelve billion or a seat. */
const CODE = /^\s*\d{1,3}[A-Z]\s*$/;
/** What a spreadsheet leaves where a formula failed. It says nothing of the column. */
const FORMULA_ERROR = /^#[A-Z/0]+[!?]?$/;
/** `1,2` is a number or a list. */
const SHORT_PAIR = /^\s*[1-9]\d?,\d\d?\s*$/;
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
  return key.identifier || key.ordinal || key.time || !(share.isClear || key.score);
}

function hasMark(cell: Json): cell is string {
  return typeof cell === "string" && cell.length <= 48 && /\d[.,]\d/.test(cell);
}

/** From the strongest evidence to the weakest: the values themselves, their currency, their neighbours, their key. */
function chooseMark(
  key: Meaning,
  marked: string[],
  numbers: Json[],
  nearby: () => DecimalMark | undefined,
): NumberReading | null {
  const doubts = marked.filter((text) => doubtfulMark(text) !== undefined && readQuantity(text));
  const [doubt] = doubts;
  if (doubt === undefined) {
    const bare = marked.filter((text) => !readQuantity(text) && readQuantity(text, ","));
    if (bare.length === 0) return {};
    const mayBeLists =
      bare.every((text) => SHORT_PAIR.test(text)) && !key.money && !key.fractional && !key.measure;
    // Alone, `1.200.100` may be a version.
    if (bare.every((text) => !text.includes(",")) && !saysQuantity(key) && nearby() !== ",") return null;
    return mayBeLists && nearby() !== "," ? null : { decimal: "," };
  }

  const [currency, ...others] = new Set(doubts.map(currencyIn));
  // Amounts in different currencies may each follow their own custom.
  if (others.some((other) => other && currency) && doubts.every((text) => customaryMark(text))) return {};
  const own = markShownBy(marked.filter((text) => !currency || (currencyIn(text) ?? currency) === currency));
  const decimal =
    own ?? customaryMark(doubt) ?? markOfWholeNumbers(doubts, numbers) ?? weighHints(key, doubt, nearby());
  return decimal ? { decimal } : { doubtful: doubt };
}

function currencyIn(text: string): string | undefined {
  return currencyOf(readNumber(text)?.unit ?? null)?.code;
}

/** The decimal mark that these numbers show beyond doubt, unless they disagree. */
function markShownBy(texts: string[]): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const text of texts) {
    const mark = provenMark(text);
    if (mark && !marks.has(mark) && !SHORT_PAIR.test(text) && readQuantity(text, mark)) marks.add(mark);
  }
  if (marks.size === 0 && texts.some((text) => /^\d\d?,\d\d$/.test(text))) return ",";
  return marks.size === 1 ? [...marks][0] : undefined;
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

/** Whoever writes `12000` groups no digits, and whoever writes `980` would not pad `1.25` to `1.250`. */
function markOfWholeNumbers(doubts: string[], numbers: Json[]): DecimalMark | undefined {
  if (doubts.some((text) => doubtfulMark(text) !== ".")) return undefined;
  const wholes = numbers.filter((cell): cell is string => typeof cell === "string" && !hasMark(cell));
  if (wholes.some((text) => /\d{4}/.test(text))) return ".";
  const unit = readNumber(doubts[0] ?? null)?.unit;
  const hasPlain = wholes.some((text) => /[1-9]/.test(text) && readNumber(text)?.unit === unit);
  return hasPlain && doubts.some((text) => /\.\d\d0/.test(text)) ? "," : undefined;
}

/** Neighbours and the key are only hints, so where they disagree the value stays in doubt. */
function weighHints(key: Meaning, text: string, nearby: DecimalMark | undefined): DecimalMark | undefined {
  // Three digits after a comma are thousands nearly everywhere that agents write.
  if (doubtfulMark(text) === ",") return nearby === "," && !key.whole ? "," : ".";
  const likely = likelyMark(key, text);
  return likely && nearby && likely !== nearby ? undefined : (likely ?? nearby);
}

function likelyMark(key: Meaning, text: string): DecimalMark | undefined {
  const unit = readNumber(text)?.unit ?? key.measure?.unit ?? null;
  const isScaled = /\d\s?(?:[kKMB]|bn|[mb]illion|[kKMGT]i?B)$/.test(text);
  if (key.fractional || key.duration || isScaled || isTimeUnit(unit) || unit === "%" || unit === "x")
    return ".";
  return key.whole ? "," : undefined;
}

/** What a receipt says of a value that stayed text. */
export function doubtWarning(name: string, text: string): string {
  const advice = CODE.test(text) ? "an amount or a code" : "a decimal or a grouped number";
  return `${name} has "${text.trim()}", which may be ${advice}, so it is shown as text. If it measures something, send it as a JSON number.`;
}
