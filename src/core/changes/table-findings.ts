import type { Json } from "@/core/json/value";
import { pairColumns } from "@/core/rows/cells";
import { hasRole, ranksRows } from "@/core/rows/column-roles";
import { identityOf, keyColumnsOf, keyTextOf } from "@/core/rows/names";
import type { RowKey, Table } from "@/core/rows/table";
import { quantityIn } from "@/core/values/cell";
import { currencyOf } from "@/core/values/currency";
import { formatNumber } from "@/core/values/format";
import type { Quantity } from "@/core/values/number";
import { isBlank, isScalar, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { columnRoles } from "@/core/view/column-roles";
import type { TableChange } from "./changes";
import type { RowDiff } from "./diff-rows";
import type { Finding } from "./summary";
import { numberChange, textChange } from "./value-findings";
import { counted, differenceOf, inSentence, labelAt, moved, movedNumber, short, tally } from "./wording";

/** Edits of plain text are named in at most this many rows. More are only counted. */
const FEW_ROWS = 2;
const TOTAL = /^(?:(?:grand )?totals?|overall|all)$/;

interface ComparedTables {
  change: TableChange;
  diff: RowDiff;
  before: Table;
  after: Table;
  /** The same table in the reports before `before`, newest first. */
  earlier: Table[];
  key: RowKey | undefined;
}

/** What the summary line could say of one table: how many rows came and went, and each cell that changed. */
export function tableFindings(tables: ComparedTables): Finding[] {
  const { added, removed, changed, absent, added_columns, removed_columns, carries_over } = tables.change;
  const title = tables.change.title ?? "rows";
  const hasOtherNews = added + removed + added_columns.length + removed_columns.length > 0;
  const { findings, unnamed } = cellFindings(tables, !hasOtherNews && changed <= FEW_ROWS);
  if (!hasOtherNews && unnamed === 0) return findings;

  for (const { row } of findings) if (row) row.isCounted = true;
  const counts = [
    ...tally({ new: added, gone: removed, changed }, title),
    ...(added_columns.length > 0 ? [counted(added_columns.length, "new", "columns")] : []),
    ...(removed_columns.length > 0 ? [counted(removed_columns.length, "gone", "columns")] : []),
  ].join(", ");
  const earlierRows = absent === 1 ? "the earlier one is" : `the earlier ${formatNumber(absent)} are`;
  const kind =
    added + removed === 0 ? "value" : carries_over && !isByDate(tables) ? "membership" : "arrivals";
  return [
    { change: { kind }, say: () => (absent > 0 ? `${counts}; ${earlierRows} not in this report` : counts) },
    ...findings,
  ];
}

/** Such a table, as of the last 14 days, gains and loses rows as a matter of course. */
function isByDate({ diff: { key }, after }: ComparedTables): boolean {
  return key.length === 1 && after.columns[key[0] as number]?.type === "date";
}

/** `unnamed` counts the changed rows of which no finding tells. */
function cellFindings(tables: ComparedTables, namesEdits: boolean): { findings: Finding[]; unnamed: number } {
  const { change, diff, before, after } = tables;
  const findings: Finding[] = [];
  /** Rows that made the same change of state are one finding. */
  const transitions = new Map<string, NonNullable<Finding["row"]>>();
  const nameOf = (row: Row): string => short(titleOf(row, after, diff.key));
  const pasts = tables.earlier.map((table) => pastOf(table, after.columns, tables.key));
  const numbers = after.columns.filter(({ type }) => type === "number");
  // The largest rank is the last, and a large percentage is no large amount.
  const hasPeers = after.columns.map(
    (column, at) => column.unit !== "%" && !ranksRows(column, at, after.rows),
  );
  let unnamed = 0;

  for (const { index, partner, columns } of diff.changed) {
    const [was = [], is = []] = [before.rows[partner], after.rows[index]];
    const identity = identityOf(keyTextOf(is, diff.key));
    let isNamed = false;
    for (const at of columns) {
      const earlierAt = diff.columnPartners[at] ?? -1;
      const [column, earlierColumn] = [after.columns[at] as Column, before.columns[earlierAt] as Column];
      const [wasCell = null, isCell = null] = [was[earlierAt], is[at]];
      const [from, to] = [quantityIn(earlierColumn, wasCell, was), quantityIn(column, isCell, is)];
      const row = { table: change.block, index, isCounted: false, count: 1 };

      if (from && to && !hasRole(column, "state")) {
        const judged = numberChange(
          column.key,
          from,
          to,
          pasts.map((past) => past(identity, at)),
        );
        // "EC2 $700 → $746" needs no word for what the table's first amount is.
        const isEvident = column === numbers[0] && currencyOf(to.unit) !== null;
        const say = (): string => {
          const move = movedNumber({ ...from, text: writtenIn(wasCell) }, { ...to, text: writtenIn(isCell) });
          return [nameOf(is), ...(isEvident ? [] : [inSentence(column.label)]), move].join(" ");
        };
        const peers = judged.peers ?? (hasPeers[at] ? `${at} ${change.block}` : undefined);
        const weighed =
          judged.change.kind === "number"
            ? { ...judged.change, isTotal: TOTAL.test(identity) }
            : judged.change;
        findings.push({ change: weighed, peers, say, row, keepsCase: true });
        isNamed = true;
        continue;
      }

      const difference = differenceOf(wasCell, isCell);
      const judged = textChange(column.key, difference);
      if (judged.kind !== "state" && !namesEdits) continue;
      isNamed = true;
      const transition = JSON.stringify([at, difference]);
      const first = judged.kind === "state" ? transitions.get(transition) : undefined;
      if (first) {
        first.count++;
        continue;
      }
      transitions.set(transition, row);
      const say = (): string => {
        const what = `${labelAt(column.label, difference.path)} ${moved(difference.before, difference.after)}`;
        return `${nameOf(is)}${row.count > 1 ? ` and ${formatNumber(row.count - 1)} more` : ""}: ${what}`;
      };
      findings.push({ change: judged, say, row, keepsCase: true });
    }
    if (!isNamed) unnamed++;
  }
  return { findings, unnamed };
}

const writtenIn = (cell: Json): string | undefined => (typeof cell === "string" ? cell : undefined);

/** People know a row by its title, even where an id or a time identifies it. */
function titleOf(row: Row, table: Table, key: number[]): string {
  const isOpaque = (column: Column, at: number): boolean =>
    key.includes(at) && (hasRole(column, "identifier") || column.type === "number" || column.type === "date");
  const at = key.length === 1 && table.columns.some(isOpaque) ? columnRoles(table).indexOf("name") : -1;
  // `assignee.login` names someone else.
  const owner = { key: table.columns[at]?.key.split(".")[0] ?? "" };
  const title = hasRole(owner, "attribute") || hasRole(owner, "party") ? null : (row[at] ?? null);
  return isBlank(title) || !isScalar(title) ? keyTextOf(row, key) : textOf(title);
}

/** Returns a function that finds what a row held in an earlier table, under one of the later columns. */
function pastOf(
  table: Table,
  later: Column[],
  key: RowKey | undefined,
): (identity: string, at: number) => Quantity | null {
  const keyColumns = keyColumnsOf(table, key);
  const rows = new Map(table.rows.map((row) => [identityOf(keyTextOf(row, keyColumns)), row]));
  const places = pairColumns(table.columns, later);
  return (identity, at) => {
    const [row, place = -1] = [rows.get(identity), places[at]];
    const column = table.columns[place];
    return row && column ? quantityIn(column, row[place] ?? null, row) : null;
  };
}
