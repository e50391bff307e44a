import type { Json } from "@/core/json/value";
import { readDate, readMoment } from "@/core/values/date";
import type { Grid } from "./grid";

const YEAR_LAST = /^(\d\d?)[-/](\d\d?)[-/](\d{4})(?!\d)/;

/** `03/04/2026` reads two ways, but not in a column with `30/04/2026`. Such a column is rewritten in ISO form. */
export function withSettledDates(grid: Grid): Grid {
  let { rows } = grid;
  for (const column of grid.headings.keys()) {
    const first = rows.find((row) => row[column] !== null)?.[column];
    if (typeof first !== "string" || !YEAR_LAST.test(first)) continue;
    const settled = settle(rows.map((row) => row[column] ?? null));
    if (!settled) continue;
    // The rows may be the payload's own lists.
    if (rows === grid.rows) rows = rows.map((row) => [...row]);
    rows.forEach((row, at) => (row[column] = settled[at] ?? null));
  }
  return rows === grid.rows ? grid : { ...grid, rows };
}

function settle(cells: Json[]): Json[] | null {
  const parts = cells.map((cell) => (typeof cell === "string" ? YEAR_LAST.exec(cell) : null));
  const [isDayFirst, isMonthFirst] = [1, 2].map((place) => parts.some((each) => Number(each?.[place]) > 12));
  if (isDayFirst === isMonthFirst || !cells.some((cell) => readDate(cell).kind === "ambiguous")) return null;
  const yearFirst = isDayFirst ? "$3-$2-$1" : "$3-$1-$2";
  return cells.map(
    (cell) => (typeof cell === "string" && readMoment(cell.replace(YEAR_LAST, yearFirst))?.iso) || cell,
  );
}
