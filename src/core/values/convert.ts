import { currencyOf } from "./currency";
import type { Quantity } from "./number";

/** A share of 1, which is shown as a percentage. Only a series' owner gives a number this unit. */
export const FRACTION = "fraction";

/** Units that measure the same thing: each size, in the family's base unit, with its spellings. */
const FAMILIES: [size: number, spellings: string][][] = [
  [
    [1e-9, "ns nanoseconds"],
    [1e-6, "µs μs us microseconds"],
    [1e-3, "ms msec millisecond milliseconds"],
    [1, "s sec secs second seconds"],
    [60, "m min mins minute minutes"],
    [3600, "h hr hrs hour hours"],
    [86_400, "d day days"],
    [604_800, "w wk wks week weeks"],
  ],
  [
    [1, "B byte bytes"],
    [1e3, "kB KB kb"],
    [1e6, "MB mb"],
    [1e9, "GB gb G"],
    [1e12, "TB tb T"],
    [1e15, "PB"],
    [2 ** 10, "KiB Ki"],
    [2 ** 20, "MiB Mi"],
    [2 ** 30, "GiB Gi"],
    [2 ** 40, "TiB Ti"],
  ],
  [
    [1e-3, "mm"],
    [1e-2, "cm"],
    [1, "m"],
    [1e3, "km"],
  ],
  [
    [1, "g"],
    [1e3, "kg"],
  ],
  [
    [1, "%"],
    [100, FRACTION],
  ],
];

/** "m" is both minutes and metres, so a unit may be in two families. The other unit tells which is meant. */
const SIZES = FAMILIES.map(
  (family) =>
    new Map(family.flatMap(([size, names]) => names.split(" ").map((name) => [name, size] as const))),
);

/** The value in another unit, or null if the two cannot be compared. A bare number is taken to be in the other's unit. */
export function convert(value: number, from: string | null, to: string | null): number | null {
  if (from === to || from === null || to === null) return value;
  for (const sizes of SIZES) {
    const [mine, theirs] = [sizes.get(from), sizes.get(to)];
    if (mine && theirs) return scaled(value, mine, theirs);
  }
  const [mine, theirs] = [currencyOf(from), currencyOf(to)];
  if (!mine || !theirs || (mine.code !== theirs.code && mine.code && theirs.code)) return null;
  return scaled(value, theirs.parts, mine.parts);
}

/** Rounded, so that 1.1 s is exactly 1,100 ms. */
function scaled(value: number, times: number, over: number): number {
  return times === over ? value : Number(((value * times) / over).toPrecision(15));
}

/** Sizes by which quantities can be ordered, so that `900 ms` comes before `1.2 s`, and `900 m` before `2 km`. */
export function inBaseUnits(quantities: (Quantity | null)[]): (number | null)[] {
  const units = [...new Set(quantities.map((quantity) => quantity?.unit ?? ""))];
  const unitsIn = (sizes: Map<string, number>): number => units.filter((unit) => sizes.has(unit)).length;
  const likeliestFirst = SIZES.toSorted((a, b) => unitsIn(b) - unitsIn(a));
  return quantities.map((quantity) => {
    if (!quantity) return null;
    const { value, unit } = quantity;
    if (unit === null) return value;
    const size = likeliestFirst.find((sizes) => sizes.has(unit))?.get(unit);
    return size ? scaled(value, size, 1) : value / (currencyOf(unit)?.parts ?? 1);
  });
}

export function isKnownUnit(unit: string): boolean {
  return SIZES.some((sizes) => sizes.has(unit)) || currencyOf(unit) !== null;
}

export function isTimeUnit(unit: string | null): boolean {
  return unit !== null && SIZES[0]?.has(unit) === true;
}
