import { quantityIn } from "@/core/values/cell";
import type { Json } from "@/core/json/value";
import type { Column, Row } from "@/core/view/blocks";
import { chooseKey } from "./choose-key";
import { isCheckTime, mayBeStamp, namesIdentifier, ranksRows } from "./column-roles";
import { pairUp, unpairedAfter, unpairedBefore, type Partners } from "./pairing";
import { countsRows, identityOf, type RowKey, type Table } from "./row-key";
import { fingerprint, isSameValue } from "./same-value";

/** Every difference between two tables. `removed` counts in the earlier table, the rest in the later. */
export interface RowDiff {
  key: RowKey;
  added: number[];
  removed: number[];
  changed: { index: number; partner: number; columns: number[] }[];
  /** For each later column, its place in the earlier table. */
  columnPartners: Partners;
}

export function diffRows(before: Table, after: Table): RowDiff {
  const keysOf = (table: Table): string[] => table.columns.map((column) => column.key);
  const columnPartners = pairUp(keysOf(before), keysOf(after));
  const shared = after.columns.flatMap((column, index) => {
    const earlier = columnPartners[index];
    return earlier === undefined ? [] : [{ column, index, earlier }];
  });
  // Both tables, cut down to the columns that they share, in one order.
  const columns = shared.map(({ column }) => column);
  const earlierRows = before.rows.map((row) => shared.map(({ earlier }) => row[earlier] ?? null));
  const laterRows = after.rows.map((row) => shared.map(({ index }) => row[index] ?? null));

  const named = shared.findIndex(({ index, earlier }) =>
    after.key === null ? earlier === before.key : index === after.key,
  );
  const key = named >= 0 ? [named] : chooseKey(columns, earlierRows, laterRows);
  const compared = columns.flatMap((column, index) => {
    const renumbers =
      namesIdentifier(column) && countsRows(index, earlierRows) && countsRows(index, laterRows);
    const ranks = ranksRows(column, index, earlierRows) && ranksRows(column, index, laterRows);
    return key.includes(index) || !(isCheckTime(column) || ranks || renumbers) ? [index] : [];
  });

  const partners =
    shared.length === 0 ? after.rows.map(() => undefined) : pairRows(key, compared, earlierRows, laterRows);
  const pairs = partners.flatMap((partner, index) => {
    if (partner === undefined) return [];
    const differs = (at: number): boolean =>
      !isSameCell(earlierRows[partner]?.[at] ?? null, laterRows[index]?.[at] ?? null, columns[at]);
    return [{ index, partner, columns: compared.filter(differs) }];
  });

  const stamps = stampColumns(columns, pairs);
  const place = (at: number): number => shared[at]?.index ?? at;
  return {
    key: key.map(place),
    added: unpairedAfter(partners),
    removed: unpairedBefore(partners, before.rows.length),
    changed: pairs
      .map((pair) => ({ ...pair, columns: pair.columns.filter((at) => !stamps.has(at)).map(place) }))
      .filter((pair) => pair.columns.length > 0),
    columnPartners,
  };
}

function pairRows(key: RowKey, compared: number[], before: Row[], after: Row[]): Partners {
  const identities = (rows: Row[]): string[] => rows.map((row) => identityOf(row, key));
  const contents = (rows: Row[]): string[] =>
    rows.map((row) => JSON.stringify(compared.map((at) => fingerprint(row[at] ?? null))));
  if (key.length === 0) return pairUp(contents(before), contents(after));

  const [earlier, later] = [identities(before), identities(after)];
  const byKey = pairUp(earlier, later);
  if (byKey.every((partner) => partner === undefined)) return byKey;
  const repeats = new Set(earlier).size < earlier.length || new Set(later).size < later.length;
  // Among rows that share a key, the untouched ones pair first, so that reordering them is no change.
  return repeats ? pairUp(earlier, later, pairUp(contents(before), contents(after))) : byKey;
}

/** Columns such as `updated_at` that moved in every row, and so tell when the agent ran. */
function stampColumns(columns: Column[], pairs: RowDiff["changed"]): Set<number> {
  const moves = columns.map(() => 0);
  for (const pair of pairs) for (const at of pair.columns) moves[at] = (moves[at] ?? 0) + 1;
  return new Set(
    columns.flatMap((column, at) => (moves[at] === pairs.length && mayBeStamp(column) ? [at] : [])),
  );
}

function isSameCell(before: Json, after: Json, column: Column | undefined): boolean {
  if (isSameValue(before, after)) return true;
  if (column?.type !== "number") return false;
  const [a, b] = [quantityIn(column, before), quantityIn(column, after)];
  return a !== null && a.value === b?.value && a.unit === b.unit;
}
