import { isJsonObject, type Json } from "@/core/json/value";
import { isSameValue } from "@/core/rows/same-value";
import { clip, textOf } from "@/core/values/text";
import { displayName } from "@/core/view/shapes/names";
import type { Ranges } from "./ranges";

const SAMPLE_SIZE = 100;
const MAX_RANGES = 20_000;
const CELL_LENGTH = 300;
/** How much of what two long texts share is kept ahead of where they differ. */
const LEAD_IN = 20;
const [MOST_PARTS, DEEPEST] = [5, 6];

/** Keeps one comparison's answer small, however many blocks and rows differ. Counts stay exact. */
export class Sampler {
  #characters = 300_000;
  #ranges = MAX_RANGES;

  /** The first items, while there is room. */
  take<Item, Shown>(items: Item[], show: (item: Item) => Shown, limit = SAMPLE_SIZE): Shown[] {
    const shown: Shown[] = [];
    for (const item of items.slice(0, limit)) {
      if (this.#characters <= 0) break;
      const next = show(item);
      this.#characters -= JSON.stringify(next).length;
      shown.push(next);
    }
    return shown;
  }

  /** Ascending places, as runs. */
  ranges(places: number[]): Ranges {
    const ranges: Ranges = [];
    for (const place of places) {
      const last = ranges.at(-1);
      if (last?.[1] === place) last[1]++;
      else if (this.#ranges-- > 0) ranges.push([place, place + 1]);
      else break;
    }
    return ranges;
  }
}

export function brief(value: Json | undefined): Json {
  const text = textOf(value ?? null);
  return text.length > CELL_LENGTH
    ? (displayName(value ?? null) ?? clip(text, CELL_LENGTH))
    : (value ?? null);
}

/** Two values that differ, cut short so that the difference is still in them. */
export function briefPair(before: Json, after: Json, depth = 0): { before: Json; after: Json } {
  const pair = { before: brief(before), after: brief(after) };
  const isWhole = pair.before === before && pair.after === after;
  if (isWhole || displayName(before) !== displayName(after)) return pair;

  if (isJsonObject(before) && isJsonObject(after) && depth < DEEPEST) {
    const parts = Object.keys({ ...after, ...before })
      .filter((key) => !isSameValue(before[key] ?? null, after[key] ?? null))
      .slice(0, depth === 0 ? MOST_PARTS : 1)
      .map((key) => [clip(key, 80), briefPair(before[key] ?? null, after[key] ?? null, depth + 1)] as const);
    const side = (name: "before" | "after"): Json =>
      Object.fromEntries(parts.map(([key, part]) => [key, part[name]]));
    return { before: side("before"), after: side("after") };
  }

  const [was, is] = [textOf(before), textOf(after)];
  let same = 0;
  while (same < was.length && was[same] === is[same]) same++;
  const fromDifference = (text: string): string =>
    clip(same < CELL_LENGTH / 2 ? text : `…${text.slice(same - LEAD_IN).toWellFormed()}`, CELL_LENGTH);
  return { before: fromDifference(was), after: fromDifference(is) };
}
