import type { Json } from "@/core/json/value";
import { pairColumns, restate, restateRow } from "@/core/rows/cells";
import { learnKeyFrom } from "@/core/rows/learn-key";
import { identityOf, keyColumnsOf, keyTextOf } from "@/core/rows/names";
import { unpairedAfter, unpairedBefore } from "@/core/rows/pairing";
import type { RowKey, Table } from "@/core/rows/table";
import type { TableBlock } from "@/core/rows/tables-of";
import type { TableChange } from "./changes";
import { diffRows, type RowDiff } from "./diff-rows";
import type { Compared, ReportParts } from "./report-parts";
import { brief, briefPair, type Sampler } from "./sample";
import type { Finding } from "./summary";
import { tableFindings } from "./table-findings";

const NO_ROWS: Table = { columns: [], rows: [], key: null };
const MAX_EARLIER_NUMBERS = 5000;

interface TableAt {
  field: string;
  after: TableBlock;
  /** The series' key for it, if it remembers one. */
  key: RowKey | undefined;
}

export function compareTables(
  reports: Compared,
  { field, after, key: known }: TableAt,
  sampler: Sampler,
  findings: Finding[],
): TableChange | null {
  const tableIn = (report: ReportParts): Table => report.tableAt(field) ?? NO_ROWS;
  const before = tableIn(reports.before);
  const key = known ?? learnKeyFrom([before, after]);
  const diff = diffRows(before, after, key);

  const sharesRows = before.rows.length === 0 || diff.removed.length < before.rows.length;
  const around = (): Table[] => [
    after,
    ...[...reports.between, reports.before, ...reports.earlier].map(tableIn),
  ];
  const usually = sharesRows || usuallyCarriesOver(around(), reports.between.length > 0, key);
  // With nothing to go by, a list that has emptied has lost its rows.
  const carriesOver = usually ?? after.rows.length === 0;
  const removed = carriesOver ? diff.removed : [];

  // An empty table says nothing of its columns.
  const bothHaveRows = before.rows.length > 0 && after.rows.length > 0;
  const labels = (table: Table, places: number[]): string[] =>
    bothHaveRows ? places.map((at) => table.columns[at]?.label ?? "") : [];
  const added_columns = labels(after, unpairedAfter(diff.columnPartners));
  const removed_columns = labels(before, unpairedBefore(diff.columnPartners, before.columns.length));
  if ([diff.added, removed, diff.changed, added_columns, removed_columns].every((list) => list.length === 0))
    return null;

  const change: TableChange = {
    block: after.id,
    title: after.title,
    carries_over: carriesOver,
    added: diff.added.length,
    removed: removed.length,
    changed: diff.changed.length,
    absent: usually === null && !carriesOver ? diff.removed.length : 0,
    added_columns,
    removed_columns,
    ...sampleRows(before, after, { ...diff, removed }, key, sampler),
  };
  const earlier = diff.changed.length > 0 ? reports.earlier.map(tableIn) : [];
  for (const finding of tableFindings({ change, diff, before, after, earlier, key })) findings.push(finding);
  return change;
}

/**
 * Tells a list of open incidents that were all resolved from a list of each day's new leads, by whether neighbouring
 * reports share rows. `tables` are newest first. Null if no two of them can tell.
 */
function usuallyCarriesOver(tables: Table[], countsNewest: boolean, key: RowKey | undefined): boolean | null {
  const names = tables.slice(countsNewest ? 0 : 1).map((table) => {
    const columns = keyColumnsOf(table, key);
    return new Set(table.rows.map((row) => identityOf(keyTextOf(row, columns))));
  });
  const shares = names.flatMap((later, at) => {
    const earlier = names[at + 1];
    return earlier?.size && later.size ? [[...later].some((name) => earlier.has(name))] : [];
  });
  return shares.length === 0 ? null : shares.filter(Boolean).length * 2 >= shares.length;
}

type Sampled =
  | "columns"
  | "key"
  | "earlier_numbers"
  | `${"added" | "removed" | "changed"}_rows`
  | `${"added" | "changed"}_ranges`;

function sampleRows(
  before: Table,
  after: Table,
  diff: RowDiff,
  key: RowKey | undefined,
  sampler: Sampler,
): Pick<TableChange, Sampled> {
  const isEmptied = after.rows.length === 0;
  const columns = isEmptied ? before.columns : after.columns;
  const places = pairColumns(columns, before.columns);
  const earlierCell = (partner: number, index: number, at: number): Json => {
    const place = diff.columnPartners[at] ?? -1;
    const [from, to, was = [], is = []] = [
      before.columns[place],
      columns[at],
      before.rows[partner],
      after.rows[index],
    ];
    return from && to
      ? restate(was[place] ?? null, { column: from, row: was }, { column: to, row: is })
      : null;
  };
  const placed = (index: number): TableChange["added_rows"][number] => ({
    index,
    row: (after.rows[index] ?? []).map(brief),
  });

  // Removed rows get room first: the others can be seen in the table itself.
  const removed_rows = sampler.take(diff.removed, (index) => {
    const row = restateRow(before.rows[index] ?? [], before.columns, columns, places);
    return { index, row: columns.map((_, at) => brief(row[at] ?? null)) };
  });
  const changed_rows = sampler.take(diff.changed, ({ index, partner, columns: changed }) => ({
    ...placed(index),
    cells: changed.map((column) => ({
      column,
      ...briefPair(earlierCell(partner, index, column), after.rows[index]?.[column] ?? null),
    })),
  }));
  const added_rows = sampler.take(diff.added, placed);
  const laterNumbers = diff.changed
    .slice(changed_rows.length, MAX_EARLIER_NUMBERS)
    .flatMap(({ index, partner, columns: changed }) =>
      changed.filter((at) => columns[at]?.type === "number").map((at) => ({ index, partner, at })),
    );
  return {
    columns,
    key: isEmptied ? keyColumnsOf(before, key) : diff.key,
    removed_rows,
    changed_rows,
    added_rows,
    earlier_numbers: sampler.take(
      laterNumbers,
      ({ index, partner, at }): [number, number, Json] => [index, at, brief(earlierCell(partner, index, at))],
      MAX_EARLIER_NUMBERS,
    ),
    added_ranges: sampler.ranges(diff.added),
    changed_ranges: sampler.ranges(diff.changed.map(({ index }) => index)),
  };
}
