import type { Column, Row } from "@/core/view/blocks";
import { gist } from "@/features/blocks/values/cell";

const CHARACTER = 7.5;
const PADDING = 28;
/** Room for the sort arrow, and for the separators and unit that a number gains. */
const EXTRA_CHARACTERS = 3;
const DATE_CHARACTERS = 17;
const MOST_CHARACTERS = 44;

/** A width in pixels from the first rows, so that columns hold still while other rows scroll by. */
export function columnWidth(column: Column, index: number, rows: Row[]): number {
  const longest = rows.reduce((most, row) => Math.max(most, gist(row[index] ?? null).length), 0);
  const content =
    column.type === "date" ? DATE_CHARACTERS : longest + EXTRA_CHARACTERS + (column.unit?.length ?? 0);
  return (
    Math.min(Math.max(content, column.label.length + EXTRA_CHARACTERS), MOST_CHARACTERS) * CHARACTER + PADDING
  );
}
