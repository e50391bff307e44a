import { clip, isBlank, textOf } from "@/core/values/text";
import type { Row } from "@/core/view/blocks";
import { isStableText } from "./column-roles";
import { keyOptionsOf } from "./key-options";
import { bestOption } from "./learn-key";
import { findColumns, type RowKey, type Table } from "./table";

const LONGEST_NAME = 300;
const NO_NAME = "(blank)";

/** Where the columns that identify this table's rows are: the series' key if it has them, or else its own best. */
export function keyColumnsOf(table: Table, seriesKey: RowKey | null | undefined): number[] {
  const shared = seriesKey?.length ? findColumns(table.columns, seriesKey) : null;
  return shared ?? findColumns(table.columns, bestOption(keyOptionsOf(table)).key) ?? [];
}

/** The text of a row's identifying cells, which is alike for `7` and `"7"`. Another row may have the same. */
export function keyTextOf(row: Row, keyColumns: number[]): string {
  const cells = keyColumns.length > 0 ? keyColumns.map((at) => row[at] ?? null) : row;
  const text = cells.map((cell) => textOf(cell).trim()).join(" / ");
  return text === "" ? NO_NAME : clip(text, LONGEST_NAME);
}

/** Names that differ only in case, in space around them or in how an accent is encoded are one row. */
export function identityOf(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** The indexes of these names under each identity. */
export function groupByIdentity(names: string[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  names.forEach((name, index) => {
    const identity = identityOf(name);
    const known = groups.get(identity);
    if (known) known.push(index);
    else groups.set(identity, [index]);
  });
  return groups;
}

/** The identity that "Cedar" and "Cedar (2)" share. */
export function withoutNumber(name: string): string {
  return identityOf(name).replace(/(?: \(\d+\)){1,8}$/, "");
}

/** Each row's name, unique within the table: of two rows called "Cedar", one is "Cedar (2)". */
export function rowNames(table: Table, keyColumns: number[]): string[] {
  const names = table.rows.map((row) => keyTextOf(row, keyColumns));
  const namesakes = groupByIdentity(names);
  if (namesakes.size === names.length) return names;

  const describe = describer(table);
  for (const [identity, indexes] of namesakes) {
    if (indexes.length === 1) continue;
    // Ordered by their other text, so that namesakes keep their numbers when the table is sorted anew.
    const ordered = indexes
      .map((index) => ({ index, text: describe(table.rows[index] ?? []) }))
      .sort((a, b) => (a.text === b.text ? 0 : a.text < b.text ? -1 : 1));
    let count = 1;
    for (const { index } of ordered.slice(1)) {
      do count++;
      while (namesakes.has(`${identity} (${count})`));
      names[index] = `${names[index]} (${count})`;
    }
  }
  return names;
}

/** The index of the row with this name, or -1. */
export function findRow(names: string[], name: string): number {
  const identity = identityOf(name);
  return names.findIndex((each) => identityOf(each) === identity);
}

function describer({ columns }: Table): (row: Row) => string {
  const described = [...columns.entries()]
    .filter(([, column]) => isStableText(column))
    .sort(([, a], [, b]) => (a.key.toLowerCase() < b.key.toLowerCase() ? -1 : 1));
  return (row) =>
    described.map(([at]) => (isBlank(row[at] ?? null) ? "~" : textOf(row[at] ?? null))).join("\n");
}
