import { formatNumber } from "@/core/values/format";

const USUAL_STEPS = 5;

/** Ticks that span the values, in steps of 1, 2 or 5 times a power of ten. Whole values get whole steps. */
export function roundTicks(values: number[], fromZero: boolean): number[] {
  const spanned = fromZero || values.length === 0 ? [0, ...values] : values;
  const [low, high] = [Math.min(...spanned), Math.max(...spanned)];
  // A flat line lies in the middle of a small range. Past twelve digits, ticks could not be told apart.
  const size = Math.max(-low, high);
  const rough = Math.max(high / USUAL_STEPS - low / USUAL_STEPS || size / 10 || 1, size * 1e-12);
  const power = 10 ** Math.floor(Math.log10(rough));
  const fitting = ([1, 2, 5].find((factor) => factor * power >= rough * 0.999) ?? 10) * power;
  const step = values.every(Number.isInteger) ? Math.max(1, fitting) : fitting;

  const inSteps = (value: number): number => Number((value / step).toPrecision(15));
  const margin = low === high ? 1 : 0;
  const [first, last] = [
    Math.floor(inSteps(low)) - (low === 0 ? 0 : margin),
    Math.ceil(inSteps(high)) + margin,
  ];
  return Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toPrecision(15)));
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 15 });

/** Words an axis's ticks: "$48K", "$1.5M", but "$1,850". A unit that is a word is left to the tooltip. */
export function tickFormatter(ticks: number[], unit: string | null): (value: number) => string {
  const isSign = unit !== null && /^[A-Z]{0,2}\p{Sc}$|^.$|cents$/u.test(unit);
  const inFull = (value: number): string => formatNumber(value, isSign ? unit : null);
  const shortened = (value: number): string =>
    inFull(value).replace(/\d{1,3}(?:,\d{3})+(?:\.\d+)?/, (figure) =>
      compact.format(Number(figure.replaceAll(",", ""))),
    );
  return ticks.some((tick) => /\.\d{2,}[KMBT]/.test(shortened(tick))) ? inFull : shortened;
}
