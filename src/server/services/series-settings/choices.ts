import { badRequest, quote } from "@/core/refusal";
import { sizeOfTables, type TableOutline } from "@/core/series/outline";
import { hasOwnUnit, type NumberChoice } from "@/core/settings/column-choices";
import type { Series } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { loadCurrentReport } from "@/server/services/series/current-report";
import { runTask } from "@/server/services/workload/run";

export interface Choices {
  numbers: NumberChoice[];
  tables: TableOutline[];
}

/** What there is to describe in one report of a series: by default, its current one. */
export async function loadChoices(ctx: Context, series: Series, reportId?: string): Promise<Choices> {
  const latest_seq = reportId === undefined ? series.latest_seq : await seqIn(ctx, series, reportId);
  const { metrics = [], tables = [] } = (await loadCurrentReport(ctx, { ...series, latest_seq })) ?? {};
  const own = metrics
    .filter(({ kind }) => kind !== "cell" || tables.length === 0)
    .map(({ field, path, label, value, unit, kind, text }) => ({
      ...{ field, path, label, value, unit },
      takesUnit: kind !== "length" && !hasOwnUnit(text),
    }));
  const columns = await runTask(
    ctx,
    { pool: "reading", bytes: sizeOfTables(tables) },
    "columnChoicesOf",
    tables,
  );
  return { numbers: [...own, ...columns], tables };
}

async function seqIn(ctx: Context, series: Series, id: string): Promise<number> {
  const { seq } = await findVisibleReport(ctx, id);
  if (await ctx.db.seriesPoint.count({ where: { report_seq: seq, series_id: series.id } })) return seq;
  throw badRequest(`report_id ${quote(id)} is in another series. Leave it out to use the latest report.`);
}
