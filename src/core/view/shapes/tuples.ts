import type { Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { MOST_COLUMNS, type Grid, type Heading } from "./grid";
import { meaningOf } from "./keys";
import { timeIndexOf } from "./time-series";

const DIMENSIONS = /(?:^|_)(?:keys|dimensions|group_by)$/;
const LONGEST = 6;

/** Gives a column to each position of lists that are not collections: a row's `keys`, or `[time, value]`. */
export function withTuplesSpread(grid: Grid, unspread?: Set<string>): Grid {
  const spread = grid.headings.map((heading, at) =>
    unspread?.has(heading.key) ? null : headingsOfTuple(heading, grid.rows, at),
  );
  if (spread.every((each) => each === null)) return grid;
  const headings = grid.headings.flatMap((heading, at) => spread[at] ?? heading);
  if (headings.length > MOST_COLUMNS) return grid;
  const rows = grid.rows.map((row) =>
    row.flatMap(
      (cell, at) => spread[at]?.map((_, part) => (cell as Json[] | null)?.[part] ?? null) ?? [cell],
    ),
  );
  return { ...grid, headings, rows };
}

function headingsOfTuple(heading: Heading, rows: Json[][], at: number): Heading[] | null {
  const first = rows[0]?.[at];
  if (!Array.isArray(first) || first.length === 0 || first.length > LONGEST) return null;
  const all = (passes: (list: Json[]) => boolean): boolean =>
    rows.every(({ [at]: cell }) => {
      if (!Array.isArray(cell)) return cell === null;
      return cell.length === first.length && cell.every(isScalar) && passes(cell);
    });

  const { key, label = meaningOf(key).label } = heading;
  if (all((list) => timeIndexOf(list) === 0)) return [{ key: `${key}.time`, label: "Time" }, heading];
  if (!DIMENSIONS.test(meaningOf(key).snake) || !all(() => true)) return null;
  if (first.length === 1) return [heading];
  return first.map((_, part) => ({ key: `${key}.${part + 1}`, label: `${label} ${part + 1}` }));
}
