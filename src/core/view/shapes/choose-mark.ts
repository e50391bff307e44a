import type { Json } from "@/core/json/value";
import { isTimeUnit } from "@/core/values/convert";
import { currencyOf } from "@/core/values/currency";
import { customaryMark, doubtfulMark, provenMark, type DecimalMark } from "@/core/values/decimal-mark";
import { readNumber } from "@/core/values/number";
import { readQuantity } from "@/core/values/quantity";
import { saysQuantity, type Meaning } from "./keys";

/** How the values under one key read as numbers: a column's cells, or a field's one value. */
export interface NumberReading {
  decimal?: DecimalMark;
  /** A value that still reads two ways, so that all of them stay text. */
  doubtful?: string;
}

/** `1,2` is a number or a list. */
const SHORT_PAIR = /^\s*[1-9]\d?,\d\d?\s*$/;

export function hasMark(cell: Json): cell is string {
  return typeof cell === "string" && cell.length <= 48 && /\d[.,]\d/.test(cell);
}

/** From the strongest evidence to the weakest: the values themselves, their currency, their neighbours, their key. */
export function chooseMark(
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
  if (own) return { decimal: own };

  const [customary, ofWholes] = [customaryMark(doubt), markOfWholeNumbers(doubts, numbers)];
  // A price per litre or an exchange rate has three decimals in any country.
  const contrary = ofWholes ?? (key.unitPrice && doubtfulMark(doubt) === "." ? "." : undefined);
  if (customary && contrary && customary !== contrary) return { doubtful: doubt };
  const decimal = customary ?? ofWholes ?? weighHints(key, doubt, nearby());
  return decimal ? { decimal } : { doubtful: doubt };
}

function currencyIn(text: string): string | undefined {
  return currencyOf(readNumber(text)?.unit ?? null)?.code;
}

/** The decimal mark that these numbers show beyond doubt, unless they disagree. */
export function markShownBy(texts: string[]): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const text of texts) {
    const mark = provenMark(text);
    if (mark && !marks.has(mark) && !SHORT_PAIR.test(text) && readQuantity(text, mark)) marks.add(mark);
  }
  if (marks.size === 0 && texts.some((text) => /^\d\d?,\d\d$/.test(text))) return ",";
  return marks.size === 1 ? [...marks][0] : undefined;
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
