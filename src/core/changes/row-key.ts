import { isBlank, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import {
  isCheckTime,
  namesIdentifier,
  namesOwnIdentifier,
  namesPeriod,
  namesState,
  namesThing,
  ranksRows,
} from "./column-roles";

export interface Table {
  columns: Column[];
  rows: Row[];
  /** The index of the column that the sender named as identifying a row. */
  key: number | null;
}

/** The indexes of the columns that together identify a row. */
export type RowKey = number[];

/** A few repeated or blank cells do not disqualify a column. */
const DISTINCT_SHARE = 0.9;
const MAX_CANDIDATES = 6;

/** The columns that identify this table's rows, or null where only the whole row does. */
export function findRowKey(table: Table): RowKey | null {
  if (table.key !== null) return [table.key];
  return candidateKeys(table).find((key) => identifies(key, table.rows)) ?? null;
}

/** A row's identity as text, alike for `7` and `"7"`. */
export function identityOf(row: Row, key: RowKey): string {
  if (key.length === 1) return textOf(row[key[0] ?? 0] ?? null).trim();
  return key.map((column) => textOf(row[column] ?? null).trim()).join("\u001f");
}

export function identifies(key: RowKey, rows: Row[]): boolean {
  const seen = new Set<string>();
  let spare = Math.floor(rows.length * (1 - DISTINCT_SHARE) + 1e-9);
  for (const row of rows) {
    const known = seen.size;
    if (!key.every((column) => isBlank(row[column] ?? null))) seen.add(identityOf(row, key));
    if (seen.size === known && --spare < 0) return false;
  }
  return true;
}

/**
 * What might identify a row, likeliest first. A status or a score is never offered: in a short table
 * it is often unique by chance, and would match rows that have nothing to do with each other.
 */
export function candidateKeys({ columns, rows }: Table): RowKey[] {
  const steady = [...columns.entries()].filter(
    ([index, column]) => !isCheckTime(column) && !namesState(column) && !ranksRows(column, index, rows),
  );
  const counters = steady.filter(([index, column]) => namesIdentifier(column) && countsRows(index, rows));
  const rest = steady.filter((entry) => !counters.includes(entry));
  const where = (test: (column: Column) => boolean, among = rest): number[] =>
    among
      .filter(([, column]) => test(column))
      .slice(0, MAX_CANDIDATES)
      .map(([index]) => index);
  const first = rest.slice(0, 1);

  const singles = new Set([
    ...where(namesOwnIdentifier),
    ...where((column) => column.type === "text" || namesIdentifier(column), first),
    ...where(namesThing),
    ...where(namesIdentifier),
    ...where(isLabel, first),
  ]);
  const labels = where(isLabel);
  const firstText = where((column) => column.type === "text").slice(0, 1);
  return [
    ...[...singles].map((index) => [index]),
    ...[2, 3].filter((size) => labels.length >= size).map((size) => labels.slice(0, size)),
    ...firstText.filter((index) => !singles.has(index)).map((index) => [index]),
    ...counters.slice(0, 1).map(([index]) => [index]),
  ];
}

/** Whether a column only numbers the rows as they stand, as an `id` of 1, 2, 3 often does. */
export function countsRows(column: number, rows: Row[]): boolean {
  const first = textOf(rows[0]?.[column] ?? null);
  if (first !== "0" && first !== "1") return false;
  return rows.every((row, index) => textOf(row[column] ?? null) === String(Number(first) + index));
}

function isLabel(column: Column): boolean {
  return ["text", "link", "badge", "date"].includes(column.type) || namesPeriod(column);
}
