import { z } from "zod";
import { ROWS_LISTED } from "@/core/attention/rule-tables";
import { sizeOfTables } from "@/core/series/outline";
import type { Context } from "@/server/services/context";
import { loadCurrentReport } from "@/server/services/series/current-report";
import { findVisibleSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { runTask } from "@/server/services/workload/run";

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
  const row = await findVisibleSeries(ctx, id);
  const { tables = [] } = (await loadCurrentReport(ctx, row)) ?? {};
  const input = { series: monitorOf(row).series, tables };
  return {
    tables: await runTask(ctx, { pool: "reading", bytes: sizeOfTables(tables) }, "ruleTablesOf", input),
  };
}
