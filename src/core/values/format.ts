import { convert, FRACTION } from "./convert";
import { currencyOf, symbolOf } from "./currency";

const LEADING_CURRENCY = /^([A-Z]{0,2}\p{Sc})(.*)$/u;
const TIGHT_UNIT = /^(?:[%‰°/]|[x×]$)/;
const ROUNDED = "≈";
/** A number with more digits than this was divided or averaged, and nobody reads its tail. */
const MOST_DIGITS = 10;
const ROUNDED_DIGITS = 6;

// One locale for everyone, so that a page, an alert and an export show the same figure.
const grouped = new Intl.NumberFormat("en-US");

/**
 * A number as people read it: `$1,204.50`, `99.2%`, `340 ms`, `1.08451`, `≈0.333333`. It may be the result of
 * arithmetic, whose error in the last digits is dropped with no sign.
 */
export function formatNumber(value: number, unit: string | null = null): string {
  const short = shortened(value);
  return (Math.abs(short - value) > Math.abs(value) * 1e-10 ? ROUNDED : "") + formatExact(short, unit);
}

/** A number that was sent. If any digit is left out, it says so with `≈`. */
export function formatSent(value: number, unit: string | null = null): string {
  const short = shortened(value);
  return (short === value ? "" : ROUNDED) + formatExact(short, unit);
}

/** With every digit. An amount in cents is shown in its currency. */
export function formatExact(value: number, unit: string | null = null): string {
  if (unit === FRACTION) return formatExact(convert(value, unit, "%") ?? value, "%");
  const currency = currencyOf(unit);
  const inCents = currency?.parts === 100;
  const [mantissa, exponent] = Math.abs(value).toExponential().split("e");
  const size = inCents ? Number(`${mantissa}e${Number(exponent) - 2}`) : Math.abs(value);
  const isMoney = currency !== null || LEADING_CURRENCY.test(unit ?? "");
  const figure = digitsOf(size, inCents || (isMoney && !Number.isInteger(size)) ? 2 : 0);
  return withUnit((value < 0 ? "-" : "") + figure, inCents ? symbolOf(currency.code) : unit);
}

/** "1 row", "40,000 rows" */
export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Puts a unit where it belongs beside a figure: `-$5`, `12%`, `340 ms`. */
export function withUnit(figure: string, unit: string | null): string {
  const [, currency = "", rest = unit ?? ""] = LEADING_CURRENCY.exec(unit ?? "") ?? [];
  const gap = rest === "" || currency !== "" || TIGHT_UNIT.test(rest) ? "" : " ";
  return figure.replace(/^[-+−]?/, (sign) => sign + currency) + gap + rest;
}

function shortened(value: number): number {
  if (Number.isInteger(value) || Number(value.toPrecision(MOST_DIGITS)) === value) return value;
  const tidy = Number(value.toPrecision(MOST_DIGITS));
  // 1234.5678000000001 is 1234.5678 with an error of arithmetic, not a long number.
  if (Math.abs(tidy - value) < Math.abs(value) * 1e-14) return tidy;
  return Number(Math.abs(value) < 1e4 ? value.toPrecision(ROUNDED_DIGITS) : value.toFixed(2));
}

function digitsOf(size: number, leastDecimals: number): string {
  if (!Number.isFinite(size) || size >= 1e21 || (size > 0 && size < 1e-9)) return String(size);
  const [mantissa = "", exponent] = String(size).split("e-");
  const plain = exponent ? `0.${"0".repeat(Number(exponent) - 1)}${mantissa.replace(".", "")}` : mantissa;
  const [whole = "", fraction = ""] = plain.split(".");
  const decimals = fraction.padEnd(leastDecimals, "0");
  return grouped.format(BigInt(whole)) + (decimals && `.${decimals}`);
}
