import { quantityIn } from "@/core/values/cell";
import type { Column, Row } from "@/core/view/blocks";
import { pairColumns } from "./cells";
import { isStableText } from "./column-roles";
import { groupByIdentity, identityOf, keyTextOf, rowNames } from "./names";
import type { Partners } from "./pairing";
import { isSameValue } from "./same-value";
import { columnName, findColumns, type Table } from "./table";

// Namesakes are rows of one table whose identifying cells are the same. Only their other cells tell them apart.

/** Each is measured against each, so a larger group is taken in the order of its numbering. */
export const MOST_NAMESAKES = 20;
/** What a cell that differs adds to the distance between two rows. A number adds up to 1. */
const DISTANCES = { stable: 2, changeable: 0.5 };

export interface RowWithColumns {
  columns: Column[];
  cells: Row;
}

/** For each of `rows`, the index of the one among `others` that is most like it. The closest pairs are made first. */
export function pairAlike(others: RowWithColumns[], rows: RowWithColumns[]): Partners {
  const pairs = rows
    .flatMap((row, at) => others.map((other, partner) => ({ at, partner, distance: distance(other, row) })))
    .sort((a, b) => a.distance - b.distance);
  const partners: Partners = rows.map(() => undefined);
  for (const { at, partner } of pairs) if (!partners.includes(partner)) partners[at] ??= partner;
  return partners;
}

/**
 * Each row's name in its series: a namesake takes the name of the row most like it in later reports.
 * `later` finds those rows by their names' identities.
 */
export function namesInSeries(
  table: Table,
  keyColumns: number[],
  later: (identity: string) => RowWithColumns | undefined,
): string[] {
  const { columns, rows } = table;
  const texts = rows.map((row) => keyTextOf(row, keyColumns));
  const groups = groupByIdentity(texts);
  const names = groups.size === rows.length ? [...texts] : rowNames(table, keyColumns);
  const key = keyColumns.flatMap((at) => columns[at] ?? []).map(columnName);

  for (const [identity, indexes] of groups) {
    const isAlone = indexes.length === 1 && !later(`${identity} (2)`);
    if (isAlone || indexes.length > MOST_NAMESAKES || !later(identity)) continue;

    const known: (RowWithColumns & { suffix: string })[] = [];
    const free: string[] = [];
    for (let count = 1; count <= MOST_NAMESAKES; count++) {
      const suffix = count === 1 ? "" : ` (${count})`;
      const row = later(identity + suffix);
      // "Phase (2)" may be a row's own name.
      if (suffix && groups.has(identity + suffix)) continue;
      if (!row) free.push(suffix);
      else if (!suffix || identityOf(keyTextOf(row.cells, findColumns(row.columns, key) ?? [])) === identity)
        known.push({ ...row, suffix });
    }
    const partners = pairAlike(
      known,
      indexes.map((index) => ({ columns, cells: rows[index] ?? [] })),
    );
    indexes.forEach((index, at) => {
      const suffix = known[partners[at] ?? -1]?.suffix ?? free.shift();
      if (suffix !== undefined) names[index] = `${texts[index]}${suffix}`;
    });
  }
  return names;
}

function distance(a: RowWithColumns, b: RowWithColumns): number {
  const places = pairColumns(a.columns, b.columns);
  return b.columns.reduce((sum, column, at) => {
    const place = places[at] ?? -1;
    const [other, was = null, is = null] = [a.columns[place], a.cells[place], b.cells[at]];
    if (!other || isSameValue(was, is)) return sum;
    const [x, y] = [quantityIn(other, was)?.value, quantityIn(column, is)?.value];
    if (x !== undefined && y !== undefined) return sum + Math.abs(x - y) / (Math.abs(x) + Math.abs(y) || 1);
    return sum + DISTANCES[isStableText(column) ? "stable" : "changeable"];
  }, 0);
}
