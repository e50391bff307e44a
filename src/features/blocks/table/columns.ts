import type { BlockOf, Column, Row } from "@/core/view/blocks";
import { gist } from "@/features/blocks/values/cell";
import { decimalsOf } from "@/features/blocks/values/decimals";

const MOST_COLUMNS = 60;

const CHARACTER_PX = 7.5;
const PADDING_PX = 36;
/** In characters. A figure further down may be far longer than those at the top, and must not be cut. */
const NARROWEST: Partial<Record<Column["type"], number>> = { number: 13, date: 17 };
const WIDEST = 44;
/** In characters: room for the sort arrow, or for the separators that a number gains. */
const SLACK = 3;

export interface LaidOutColumn extends Column {
  width: number;
  decimals: number;
}

/** The columns to draw, sized from the first rows so that they hold still while other rows scroll by. */
export function layOutColumns({ columns, rows }: BlockOf<"table">): LaidOutColumn[] {
  return columns.slice(0, MOST_COLUMNS).map((column, index) => ({
    ...column,
    width: charactersOf(column, index, rows) * CHARACTER_PX + PADDING_PX,
    decimals: column.type === "number" ? decimalsOf(rows, index, column.unit) : 0,
  }));
}

function charactersOf({ type, label, unit }: Column, index: number, rows: Row[]): number {
  const cells =
    type === "date" ? [] : rows.map((row) => gist(row[index] ?? null).length + (unit?.length ?? 0));
  return Math.min(Math.max(label.length, NARROWEST[type] ?? 0, ...cells) + SLACK, WIDEST);
}
