import { hasRole } from "@/core/rows/column-roles";
import { columnName } from "@/core/rows/table";
import { MONTH_NAME } from "@/core/time";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import type { Quantity } from "@/core/values/number";
import { addUp } from "@/core/values/sum";
import { textOf } from "@/core/values/text";
import type { Column, ColumnTotal, Row } from "@/core/view/blocks";
import { addsUp } from "./adds-up";

interface Table {
  columns: Column[];
  rows: Row[];
}

const TOTAL_NAME =
  /^[*_\s]*(?:(?:grand |sub-? ?)?totals?|sum|all|overall|combined|average|avg|mean|median|gesamt|summe|合计|合計)[*_:\s]*(?:\(.*\))?$/i;
/** "Total for Europe" is one only if its numbers say so: "Total Energies" is a company. */
const MAY_BE_TOTAL = /\b(?:sub)?totals?\b|^all\b/i;
const SURELY_SUBTOTAL = /\bsub-?total\b|\stotal:?$/i;
/** A heading under which each row is another measure, or a step that counts the same people again. */
const LISTS_MEASURES = /^(?:metric|measure|kpi|indicator|stat|statistic|funnel(?: step| stage)?)(?: name)?$/;
/** A line of a financial statement that is worked out from the lines above it. */
const DERIVED_LINE = /^[*_\s]*(?:(?:gross|net|operating) (?:profit|income|loss|margin)|ebit(?:da)?)\b/i;
const PERIOD_NAME = new RegExp(
  `^(?:\\d{4}[ -])?(?:${MONTH_NAME}|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|` +
    "[qh][1-4]|(?:w|wk|week) ?\\d\\d?)(?:[ '-]+\\d{1,4})?$",
  "i",
);
/** Small counts often add up by chance, as 1, 1 and 2 do. */
const SMALLEST_UNNAMED_TOTAL = 10;
/** How far a table's own total may be from the sum of its rounded rows, as a share of it. */
const ROUNDING = 0.0005;
/** Every pair of columns may be compared, so a very wide table has totals only for its first. */
const MOST_COLUMNS = 100;

/** The total of each column that adds up, over the rows at `indexes` or else all of them. */
export function columnTotals(table: Table, indexes?: Iterable<number>): ColumnTotal[] {
  const { columns, rows } = table;
  if (rows.length < 2 || hasUnlikeRows(table)) return [];
  const over = runsThroughTime(table) ? "time" : "things";
  const amounts = [...columns.entries()]
    .filter(
      ([at, column]) =>
        column.type === "number" && addsUp({ name: column.key, unit: unitAt(table, at) }, over),
    )
    .slice(0, MOST_COLUMNS)
    .map(([at, column]) => ({ at, cells: rows.map((row) => quantityIn(column, row[at] ?? null, row)) }));
  if (amounts.length === 0) return [];

  const values = amounts.map(({ cells }) => cells.map((cell) => cell?.value ?? 0));
  const own = ownTotalRows(table, values);
  const counted = [...(indexes ?? rows.keys())].filter((index) => !own.has(index));
  if (counted.length < 2) return [];

  const plain = values.map((column) => column.filter((_, index) => !own.has(index)));
  if (mayHaveUnnamedTotal(plain)) return [];
  return amounts.flatMap(({ at, cells }, place) => {
    if (isRunningTotal(plain, place)) return [];
    const total = sumOf(counted.flatMap((index) => cells[index] ?? []));
    return total ? { column: at, ...total } : [];
  });
}

/** The sum of a column that is known to add up, without the table's own total rows. The order of rows plays no part. */
export function sumOfColumn(table: Table, at: number): Quantity | null {
  const cells = table.rows.map((row) => quantityIn(table.columns[at] as Column, row[at] ?? null, row));
  const own = ownTotalRows(table, [cells.map((cell) => cell?.value ?? 0)]);
  return sumOf(cells.flatMap((cell, index) => (own.has(index) ? [] : (cell ?? []))));
}

/** Null if there are none, or if one cannot be converted, as euros cannot to dollars. */
function sumOf(quantities: Quantity[]): Quantity | null {
  const unit = quantities.find((each) => each.unit !== null)?.unit ?? null;
  const value = addUp(quantities.map((each) => convert(each.value, each.unit, unit) ?? NaN));
  return quantities.length > 0 && Number.isFinite(value) ? { value, unit } : null;
}

/** A column's unit, or that of its first number where each row has its own. */
function unitAt({ columns, rows }: Table, at: number): string | null {
  const column = columns[at] as Column;
  const row = rows.find((each) => quantityIn(column, each[at] ?? null, each)) ?? [];
  return column.unit ?? quantityIn(column, row[at] ?? null, row)?.unit ?? null;
}

/** Whether its rows are different measures, such as revenue and profit, and not parts of one whole. */
function hasUnlikeRows({ columns: [first], rows }: Table): boolean {
  if (first && LISTS_MEASURES.test(columnName(first))) return true;
  return rows.some(([name]) => typeof name === "string" && DERIVED_LINE.test(name));
}

/** Whether its rows are days, months or the like. */
function runsThroughTime({ columns, rows }: Table): boolean {
  const names = rows.map(([name = null]) => textOf(name).trim());
  return (
    columns.some((column) => hasRole(column, "period") || columnName(column) === "date") ||
    columns[0]?.type === "date" ||
    names.every((name) => PERIOD_NAME.test(name) || TOTAL_NAME.test(name))
  );
}

/** The rows in which the table sums up its others. `values` holds the columns that add up. */
function ownTotalRows({ columns, rows }: Table, values: number[][]): Set<number> {
  const naming = columns.flatMap(({ type }, at) => (type === "number" ? [] : at)).slice(0, 2);
  const own = new Set<number>();
  const doubtful: number[] = [];
  rows.forEach((row, index) => {
    const names = naming
      .map((at) => row[at])
      .filter((cell) => typeof cell === "string" && cell !== "") as string[];
    const [name = ""] = names;
    // Further along a row, "all" is more often a value than a name.
    const isNamed = TOTAL_NAME.test(name) || names.some((each) => /^(?:sub)?total$/i.test(each));
    if (isNamed || SURELY_SUBTOTAL.test(name)) own.add(index);
    else if (MAY_BE_TOTAL.test(name) || (naming.length > 0 && name === "")) doubtful.push(index);
  });

  const sums = values.map((column) =>
    column.reduce((sum, value, index) => (own.has(index) ? sum : sum + value), 0),
  );
  const isSumOfRest = (index: number): boolean =>
    values.some(
      (column, place) => column[index] !== 0 && isClose(2 * (column[index] ?? 0), sums[place] ?? 0, ROUNDING),
    );
  const found = rows.length - own.size > 2 ? doubtful.find(isSumOfRest) : undefined;
  return found === undefined ? own : own.add(found);
}

/** Whether the last row is the sum of the others in every column, as "Worldwide" or "Amount due" is. It may be chance. */
function mayHaveUnnamedTotal(columns: number[][]): boolean {
  const lasts = columns.map((column) => column.at(-1) ?? 0);
  return (
    lasts.some((last) => Math.abs(last) >= SMALLEST_UNNAMED_TOTAL) &&
    columns.every((column, at) => {
      const sum = column.reduce((total, value) => total + value, 0);
      return column.length > 2 && isClose(2 * (lasts[at] ?? 0), sum, ROUNDING);
    })
  );
}

/** Whether a column moves from row to row, up or down the table, by just what another column holds. */
function isRunningTotal(columns: number[][], place: number): boolean {
  const totals = columns[place] ?? [];
  // A column that never moves, or has one value among zeros, would match some other column by chance.
  const isFlat = totals.every((value) => value === totals[0]);
  if (totals.length < 3 || isFlat || totals.filter((value) => value !== 0).length < 2) return false;
  const movesBy = (steps: number[], shift: 0 | 1): boolean =>
    totals.every(
      (value, at) =>
        at === 0 || isClose(Math.abs(value - (totals[at - 1] ?? 0)), Math.abs(steps[at - shift] ?? 0)),
    );
  return columns.some((steps) => steps !== totals && (movesBy(steps, 0) || movesBy(steps, 1)));
}

const isClose = (a: number, b: number, within = 1e-6): boolean =>
  Math.abs(a - b) <= within * Math.max(Math.abs(a), Math.abs(b));
