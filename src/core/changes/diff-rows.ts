import { derivedRanks, incidentalColumns, isSameCell, pairColumns, restate } from "@/core/rows/cells";
import { mayBeStamp } from "@/core/rows/column-roles";
import { groupByIdentity, identityOf, keyColumnsOf, keyTextOf } from "@/core/rows/names";
import { MOST_NAMESAKES, pairAlike, type RowWithColumns } from "@/core/rows/namesakes";
import { pairUp, unpairedAfter, unpairedBefore, type Partners } from "@/core/rows/pairing";
import { fingerprint } from "@/core/rows/same-value";
import type { RowKey, Table } from "@/core/rows/table";
import type { Column } from "@/core/view/blocks";

/** A row of the later table, its partner in the earlier one, and the later columns in which they differ. */
interface RowPair {
  index: number;
  partner: number;
  columns: number[];
}

/** Every difference between two tables. `removed` counts in the earlier table, the rest in the later. */
export interface RowDiff {
  /** The later columns on which rows were matched; none for the whole row. */
  key: number[];
  added: number[];
  removed: number[];
  changed: RowPair[];
  /** For each later column, its place in the earlier table. */
  columnPartners: Partners;
}

interface SharedColumn {
  at: number;
  column: Column;
  earlierAt: number;
  earlierColumn: Column;
}

export function diffRows(before: Table, after: Table, rowKey: RowKey | undefined): RowDiff {
  const columnPartners = pairColumns(before.columns, after.columns);
  const shared = after.columns.flatMap((column, at): SharedColumn[] => {
    const earlierAt = columnPartners[at] ?? -1;
    const earlierColumn = before.columns[earlierAt];
    return earlierColumn ? [{ at, column, earlierAt, earlierColumn }] : [];
  });
  const inBoth = (find: (table: Table) => number[]): Set<number> => {
    const [earlier, later] = [find(before), find(after)];
    const found = shared.filter(({ at, earlierAt }) => later.includes(at) && earlier.includes(earlierAt));
    return new Set(found.map(({ at }) => at));
  };
  const [incidental, ranks] = [inBoth(incidentalColumns), inBoth(derivedRanks)];
  const compared = shared.filter(({ at }) => !incidental.has(at));

  const [earlierKey, laterKey] = [keyColumnsOf(before, rowKey), keyColumnsOf(after, rowKey)];
  const key = earlierKey.length > 0 ? laterKey : [];
  const content = compared.filter(({ at }) => !ranks.has(at));
  const partners = pairRows({ table: before, key: earlierKey }, { table: after, key }, content);
  const pairs = partners.flatMap((partner, index) => {
    if (partner === undefined) return [];
    const differs = ({ at, column, earlierAt, earlierColumn }: SharedColumn): boolean => {
      const [earlierRow = [], row = []] = [before.rows[partner], after.rows[index]];
      const was = restate(
        earlierRow[earlierAt] ?? null,
        { column: earlierColumn, row: earlierRow },
        { column, row },
      );
      return !isSameCell(column, was, row[at] ?? null, row);
    };
    return [{ index, partner, columns: compared.filter(differs).map(({ at }) => at) }];
  });

  const [added, removed] = [unpairedAfter(partners), unpairedBefore(partners, before.rows.length)];
  const moved = without(stampColumns(after.columns, pairs), pairs);
  const apartFromRanks = without(ranks, moved);
  const isExplained = added.length + removed.length + apartFromRanks.length > 0 || areTied(after, moved);
  return { key, added, removed, changed: isExplained ? apartFromRanks : moved, columnPartners };
}

interface Keyed {
  table: Table;
  key: number[];
}

function pairRows(before: Keyed, after: Keyed, content: SharedColumn[]): Partners {
  const byContent = (): Partners => {
    const texts = ({ table }: Keyed, place: "at" | "earlierAt"): string[] =>
      table.rows.map((row) => JSON.stringify(content.map((each) => fingerprint(row[each[place]] ?? null))));
    return content.length === 0
      ? after.table.rows.map(() => undefined)
      : pairUp(texts(before, "earlierAt"), texts(after, "at"));
  };
  if (after.key.length === 0) return byContent();

  const identities = ({ table, key }: Keyed): string[] =>
    table.rows.map((row) => identityOf(keyTextOf(row, key)));
  const [earlier, later] = [identities(before), identities(after)];
  const byKey = pairUp(earlier, later);
  if (byKey.every((partner) => partner === undefined)) return byKey;
  const repeats = new Set(earlier).size < earlier.length || new Set(later).size < later.length;
  if (!repeats) return byKey;

  // Among rows that share a key, the untouched ones pair first, so that reordering them is no change.
  const partners = byContent();
  const [earlierGroups, taken] = [groupByIdentity(earlier), new Set(partners)];
  const rowsAt = ({ table: { columns, rows } }: Keyed, indexes: number[]): RowWithColumns[] =>
    indexes.map((index) => ({ columns, cells: rows[index] ?? [] }));
  for (const [identity, indexes] of groupByIdentity(later)) {
    const was = (earlierGroups.get(identity) ?? []).filter((index) => !taken.has(index));
    const is = indexes.filter((index) => partners[index] === undefined);
    const most = Math.max(was.length, is.length);
    if (most < 2 || most > MOST_NAMESAKES) continue;
    const alike = pairAlike(rowsAt(before, was), rowsAt(after, is));
    is.forEach((index, at) => (partners[index] = was[alike[at] ?? -1]));
  }
  return pairUp(earlier, later, partners);
}

/** The pairs that still differ when these columns are left out. */
function without(ignored: Set<number>, pairs: RowPair[]): RowPair[] {
  return pairs
    .map((pair) => ({ ...pair, columns: pair.columns.filter((at) => !ignored.has(at)) }))
    .filter((pair) => pair.columns.length > 0);
}

/** Columns such as `updated_at` that moved in every row, and so tell when the agent ran. */
function stampColumns(columns: Column[], pairs: RowPair[]): Set<number> {
  const moves = columns.map(() => 0);
  for (const pair of pairs) for (const at of pair.columns) moves[at] = (moves[at] ?? 0) + 1;
  return new Set(
    columns.flatMap((column, at) => (moves[at] === pairs.length && mayBeStamp(column) ? [at] : [])),
  );
}

/** Whether the rows that changed places are level on some number, so that either order is right. */
function areTied({ columns, rows }: Table, moved: RowPair[]): boolean {
  const isLevel = (at: number): boolean => new Set(moved.map(({ index }) => rows[index]?.[at])).size === 1;
  return columns.some((column, at) => column.type === "number" && moved.length > 1 && isLevel(at));
}
