import type { Json } from "@/core/json/value";
import { formatExact } from "@/core/values/format";
import { isBlank, isLink, isScalar, textOf } from "@/core/values/text";
import type { Row } from "@/core/view/blocks";
import { meaningOf } from "./keys";

const PAIRS = [
  ["before", "after"],
  ["old", "new"],
  ["previous", "current"],
  ["previous", "new"],
  ["prev", "new"],
  ["was", "now"],
  ["from", "to"],
].map(([was, now = ""]) => ({ word: new RegExp(`(?<=^|_)${was}(?=_|$)`), now }));
const MOST_NAMES = 2;
const LONGEST_NAME = 60;
const LONGEST_VALUE = 120;

/** The columns of events that each say what something was and what it became. */
export interface ChangeColumns {
  before: number;
  after: number;
  /** Who or what changed. */
  names: number[];
}

export function changeColumns(
  keys: string[],
  cells: Json[][],
  isWording: (cell: Json) => boolean,
): ChangeColumns | null {
  const snakes = keys.map((key) => meaningOf(key).snake);
  for (const { word, now } of PAIRS) {
    const partner = (snake: string): number =>
      word.test(snake) ? snakes.indexOf(snake.replace(word, now)) : -1;
    const before = snakes.findIndex((snake) => partner(snake) >= 0);
    if (before < 0) continue;
    const after = partner(snakes[before] ?? "");
    const isShort = (at: number, most: number): boolean =>
      (cells[at] ?? []).every((cell) => isScalar(cell) && textOf(cell).length <= most);
    if (!isShort(before, LONGEST_VALUE) || !isShort(after, LONGEST_VALUE)) return null;
    const names = [...keys.keys()].filter(
      (at) =>
        at !== before &&
        at !== after &&
        cells[at]?.some(isWording) &&
        !cells[at].some(isLink) &&
        isShort(at, LONGEST_NAME),
    );
    return { before, after, names: names.slice(0, MOST_NAMES) };
  }
  return null;
}

/** "Rivalry, pricing: $49/seat → $59/seat", and the columns that this says in full. */
export function changeLabel(
  row: Row,
  { before, after, names }: ChangeColumns,
): { label: string; said: number[] } {
  const isFilled = (at: number): boolean => !isBlank(row[at] ?? null);
  const wording = (at: number): string => {
    const cell = row[at] ?? null;
    return typeof cell === "number" && !Number.isInteger(cell) ? formatExact(cell) : textOf(cell);
  };
  const change = isFilled(before) ? `${wording(before)} → ${wording(after) || "none"}` : wording(after);
  const label = [names.filter(isFilled).map(wording).join(", "), change].filter(Boolean).join(": ");
  return { label, said: [...[...names, before].filter(isFilled), after] };
}
