import type { Json } from "@/core/json/value";
import { customaryMark, doubtfulMark, type DecimalMark } from "./decimal-mark";

export interface Quantity {
  value: number;
  /** A currency (`$`, `USD`), `%`, a word (`ms`), or a rate of one of them (`$/seat`). */
  unit: string | null;
}

const LONGEST = 48;
const CURRENCY_CODES = "USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|INR|BRL|MXN|SEK|NOK|DKK|PLN|SGD|HKD|KRW|ZAR|AED";
const PARTS = new RegExp(
  String.raw`^([-+−–]?)(?:([A-Z]{0,2}\p{Sc}|${CURRENCY_CODES})\s?)?([-−]?)` +
    String.raw`(\.?\d(?:[\d.,'’\s]*\d)?)([eE][-+]\d{1,3}|(?<=\.\d+)[eE]\d{1,3})?(\s?)(.*)$`,
  "u",
);

/** The commonest form, which a table may hold by the ten thousand. */
const SIMPLE = /^([$€£]?)([1-9]\d{0,2}(?:\d{0,9}|(?:,\d{3}){1,3})(?:\.\d+)?)$/;
const FULL_WIDTH_DIGIT = /[０-９]/;
const PLAIN = /^(?:0|[1-9]\d*)?(?:\.\d+)?$/;
const GROUPED = /^[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:['’\s]\d{3})+)(?:\.\d+)?$/;
const GROUPED_WITH_COMMA = /^[1-9]\d{0,2}(?:[.\s]\d{3})+,\d+$/;
const DECIMAL_COMMA = /^(?:(?:0|[1-9]\d*),\d+|[1-9]\d{0,2}(?:\.\d{3})+)$/;

const MAGNITUDE = /^(k|K|thousand|M|MM|m|mn|million|B|b|bn|billion|T|trillion)(?![\p{L}\d])\s?/u;
const EXPONENTS: Record<string, number> = { k: 3, th: 3, m: 6, b: 9, t: 12 };
/** A word that names nothing to count. "2m users" are millions, but "45m remaining" and "20 m tall" are not. */
const DESCRIBING_WORD = /^(?!people$)\p{Ll}+(?<!s)$/u;
const SHORT_UNIT =
  /^(?:%|‰|°[CF]?|\p{Sc}|[x×]|[nµμum]?s|secs?|mins?|hrs?|[hdmg]|[kKMGTP]i?[bB]|[KMGT]i|[GT]|B|[kKMG]bps|[kMG]?(?:Hz|Wh?)|k[gm]|[cm]m|pp|pts?|[bfqrt]ps|rpm)?$/u;
const WORD_UNIT = /^(?:\p{Ll}{2,14}|[A-Z]{3}s?)$/u;
const NOT_A_UNIT = /^(?:[ap]m|st|nd|rd|th|ago|of|jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec|utc|gmt)$/i;
const RATE = /(?:\s?\/\s?|\sper\s|^per\s)(\p{L}{1,12})$/u;

/**
 * Reads `1204.5`, `"$1,204.50"`, `"99.2%"`, `"340 ms"` or `"€1.2M"`; not `"02134"`, `"1.2.3"` or `"3rd"`.
 * `decimal` settles text that reads two ways, such as `"12.400"`.
 */
export function readNumber(value: Json, decimal?: DecimalMark): Quantity | null {
  if (typeof value === "number") return { value, unit: null };
  if (typeof value !== "string" || value.length > LONGEST) return null;
  if (!/\d/.test(value))
    return FULL_WIDTH_DIGIT.test(value) ? readNumber(value.normalize("NFKC"), decimal) : null;

  const [, symbol, simple] = (decimal !== "," && SIMPLE.exec(value)) || [];
  if (simple) return { value: Number(simple.replaceAll(",", "")), unit: symbol || null };

  const text = value.trim();
  const owed = text.startsWith("(") && text.endsWith(")");
  const parts = PARTS.exec(owed ? text.slice(1, -1) : text);
  if (!parts) return null;
  const [, sign = "", currency = "", innerSign = "", written = "", exponent, gap, tail = ""] = parts;

  const isPhoneNumber = sign === "+" && tail === "" && /^[\d\s]{8,}$/.test(written);
  const digits = doubtfulMark(written)
    ? readDoubtful(written, decimal ?? customaryMark(text) ?? ".")
    : readDigits(written, currency !== "" || tail !== "" || decimal === ",");
  const suffix = readSuffix(tail, currency, gap !== "");
  const isAddress = currency === "" && tail === "" && /^\d+(?:\.[0-2]\d\d){3}$/.test(written);
  if (isPhoneNumber || isAddress || digits === null || suffix === null || (sign && innerSign)) return null;

  const size = Number(`${digits}e${Number(exponent?.slice(1) ?? 0) + suffix.exponent}`);
  if (!Number.isFinite(size) || (!exponent && size > Number.MAX_SAFE_INTEGER)) return null;
  const negative = owed || innerSign !== "" || (sign !== "" && sign !== "+");
  return { value: negative && size !== 0 ? -size : size, unit: suffix.unit };
}

function readDoubtful(written: string, decimal: DecimalMark): string {
  return written.replace(/[.,]/, (mark) => (mark === decimal ? "." : ""));
}

function readDigits(written: string, mayUseComma: boolean): string | null {
  if (PLAIN.test(written)) return written;
  if (GROUPED.test(written)) return written.replace(/[^\d.]/g, "");
  // With no unit or other evidence, "1,2" may be a list and "10.100.200" an address.
  if (GROUPED_WITH_COMMA.test(written) || (mayUseComma && DECIMAL_COMMA.test(written))) {
    return written.replace(/[^\d,]/g, "").replace(",", ".");
  }
  return null;
}

function readSuffix(
  tail: string,
  currency: string,
  spaced: boolean,
): { exponent: number; unit: string | null } | null {
  if (tail === "") return { exponent: 0, unit: currency || null };
  const rate = RATE.exec(tail);
  let word = rate ? tail.slice(0, rate.index) : tail;

  let exponent = 0;
  const [matched = "", magnitude] = MAGNITUDE.exec(word) ?? [];
  // Alone, "5m" is minutes or metres, and "512 B" is bytes.
  const isUnit = !currency && matched === word && (/^[mbT]$/.test(word) || (word === "B" && spaced));
  if (magnitude === "m" && !currency && DESCRIBING_WORD.test(word.slice(matched.length))) return null;
  if (magnitude && !isUnit) {
    exponent = EXPONENTS[magnitude === "thousand" ? "th" : magnitude.charAt(0).toLowerCase()] ?? 0;
    word = word.slice(matched.length);
  }

  const standsApart = spaced || exponent > 0;
  if (!SHORT_UNIT.test(word) && !(standsApart && WORD_UNIT.test(word) && !NOT_A_UNIT.test(word))) return null;
  const unit = [currency, word].filter(Boolean).join(" ") + (rate ? `/${rate[1]}` : "");
  return { exponent, unit: unit || null };
}
