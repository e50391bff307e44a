import { z } from "zod";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { readRows } from "@/core/series/table-rows";
import { applyToColumns } from "@/core/settings/apply";
import type { Context } from "@/server/services/context";
import { loadCurrentReport } from "@/server/services/series/current-report";
import { findVisibleSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";

const ROWS_LISTED = 200;

export const ruleTablesSchema = z.object({
  tables: z.array(
    z.object({
      block: z.string(),
      title: z.string().nullable(),
      columns: z.array(z.object({ key: z.string(), label: z.string(), unit: z.string().nullable() })),
      rows: z.array(z.string()).describe(`The names of its first ${ROWS_LISTED} rows.`),
    }),
  ),
});

/** The tables of a series' current report that have columns of numbers. */
export async function listRuleTables(ctx: Context, id: string): Promise<z.infer<typeof ruleTablesSchema>> {
  const series = await findVisibleSeries(ctx, id);
  const { state, settings } = monitorOf(series).series;
  const current = await loadCurrentReport(ctx, series);
  const tables = (current?.tables ?? []).flatMap((outline) => {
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
  return { tables };
}
