import type { Json } from "@/core/json/value";
import { clip, textOf } from "@/core/values/text";
import type { Ranges } from "./ranges";

const SAMPLE_SIZE = 100;
const MAX_RANGES = 20_000;
const CELL_LENGTH = 300;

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
  return text.length > CELL_LENGTH ? clip(text, CELL_LENGTH) : (value ?? null);
}
