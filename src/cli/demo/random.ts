import { sha256 } from "@/server/platform/random";

export interface Random {
  chance(probability: number): boolean;
  /** A whole number from `low` to `high`. */
  between(low: number, high: number): number;
  /** Within `spread` (a fraction) of `middle`, and most often near it. */
  around(middle: number, spread: number, decimals?: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** Random values that depend only on the seed, so that a fact stays the same in every report that tells of it. */
export function randomFor(...seed: (string | number)[]): Random {
  let count = 0;
  const next = (): number => parseInt(sha256(`${seed.join()} ${count++}`).slice(0, 8), 16) / 2 ** 32;
  const between = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (probability) => next() < probability,
    around: (middle, spread, decimals = 0) =>
      Number((middle * (1 + spread * (next() + next() - 1))).toFixed(decimals)),
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
  };
}
