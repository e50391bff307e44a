import { fieldOfBlock } from "@/core/rows/tables-of";
import type { TableOutline } from "@/core/series/outline";
import type { MonitoredSeries } from "@/core/series/state";
import { readRows } from "@/core/series/table-rows";
import { applyToColumns } from "@/core/settings/apply";
import type { Column } from "@/core/view/blocks";

export const ROWS_LISTED = 200;

interface RuleTable {
  block: string;
  title: string | null;
  columns: Column[];
  rows: string[];
}

/** The tables that a limit can be set on: those with columns of numbers. */
export function ruleTablesOf({
  series: { state, settings },
  tables,
}: {
  series: MonitoredSeries;
  tables: TableOutline[];
}): RuleTable[] {
  return tables.flatMap((outline) => {
    if (!outline.hasNumbers) return [];
    const { measures, names } = readRows(outline, state);
    const columns = applyToColumns(
      settings,
      measures.map(({ column }) => column),
      fieldOfBlock(outline.id),
    ).filter(({ type }) => type === "number");
    if (columns.length === 0) return [];
    return { block: outline.id, title: outline.title, columns, rows: names.slice(0, ROWS_LISTED) };
  });
}
