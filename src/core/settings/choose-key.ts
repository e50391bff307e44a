import { ANY_ROW } from "@/core/attention/rule";
import { badRequest, quote } from "@/core/refusal";
import { findRow } from "@/core/rows/names";
import type { RowKey } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import type { TableOutline } from "@/core/series/outline";
import type { MonitoredSeries } from "@/core/series/state";
import { findTable, readRows } from "@/core/series/table-rows";

export interface KeyChoice {
  table: string;
  key: RowKey | null;
}

/** The series under these keys. It is changed, so pass a copy. */
export function chooseKeys({
  series,
  keys,
  tables,
}: {
  series: MonitoredSeries;
  keys: KeyChoice[];
  tables: TableOutline[];
}): MonitoredSeries {
  for (const { table, key } of keys) chooseKey(series, table, key, tables);
  return series;
}

/**
 * Says which columns identify a table's rows or, given null, leaves that to be learned again. Rows then have other
 * names, so each limit on one follows it to its name in the `current` report's tables.
 */
function chooseKey(
  series: MonitoredSeries,
  table: string,
  key: RowKey | null,
  current: TableOutline[],
): void {
  const { state } = series;
  const before = { ...state };
  const others = state.chosenKeys?.filter((each) => each.table !== table) ?? [];
  state.chosenKeys = key ? [...others, { table, key }] : others;

  for (const rule of series.rules) {
    if (rule.row === undefined || fieldOfBlock(rule.block ?? "") !== table) continue;
    const outline = findTable(current, rule.block ?? "");
    // Copies, because an outline remembers the names under which it was first read.
    const [was, is] = [before, state].map((each) => outline && readRows({ ...outline }, each));
    const [watched, stillWatched] = [was, is].map((each) =>
      each?.measures.some(({ field }) => field === rule.field),
    );
    if (watched && !stillWatched)
      throw badRequest(
        `${quote(rule.metric)} has a limit, so it cannot identify rows. Remove the limit first.`,
      );
    if (rule.row === ANY_ROW) continue;

    const name = is?.names[findRow(was?.names ?? [], rule.row)];
    if (name === undefined) {
      throw badRequest(
        `${quote(rule.row)} has a limit and is not in the latest report, so its new name is unknown. Remove the limit first.`,
      );
    }
    rule.row = name;
  }
}
