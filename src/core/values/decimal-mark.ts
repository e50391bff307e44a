export type DecimalMark = "." | ",";

const FIGURE = /\d[\d.,'’\s]*\d/;
const TWO_WAYS = /^[1-9]\d{0,2}([.,])\d{3}$/;
const REPEATED = /([.,])\d+\1\d+$/;

/** The mark in text such as `12.400` or `1,250 €`, which may end the whole part or only group it. */
export function doubtfulMark(text: string): DecimalMark | undefined {
  return TWO_WAYS.exec(FIGURE.exec(text)?.[0] ?? "")?.[1] as DecimalMark | undefined;
}

/** The decimal mark that the text of a number shows beyond doubt: a comma for `980,50` and for `1.250.000`. */
export function provenMark(text: string): DecimalMark | undefined {
  const figure = FIGURE.exec(text)?.[0] ?? "";
  if (TWO_WAYS.test(figure)) return undefined;
  const grouping = REPEATED.exec(figure)?.[1];
  if (grouping) return grouping === "." ? "," : ".";
  return figure.match(/[.,](?=\d+$)/)?.[0] as DecimalMark | undefined;
}

const POINT_CURRENCY = /(?<!R)\$|[£¥₹]|USD|GBP|JPY|CNY|INR|CAD|AUD|CHF/;
const TRAILING_COMMA_CURRENCY = /\d\s?(?:€|EUR|kr|zł|SEK|NOK|DKK|PLN)$|^R\$[^/]*$/;

/** The decimal mark that goes with the way a currency is written. Those who write `12 €` write `12,50 €`. */
export function customaryMark(text: string): DecimalMark | undefined {
  if (POINT_CURRENCY.test(text)) return ".";
  return doubtfulMark(text) === "." && TRAILING_COMMA_CURRENCY.test(text.trim()) ? "," : undefined;
}
