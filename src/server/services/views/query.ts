import type { Context } from "@/server/services/context";
import { findVisibleReport, loadPayload } from "@/server/services/reports/find";
import { headOf } from "@/server/services/reports/summary";
import { settingsOfReport } from "@/server/services/series-settings/load";
import { runTask } from "@/server/services/workload/run";
import type { ReportQueries } from "./run-query";

/** Parsing Markdown is far slower than laying out JSON, so a report counts as this many times its size. */
const MARKDOWN_COST = 64;

/**
 * Runs a query on a report that the caller may read. A large one stays parsed in a worker, and only the
 * result is copied back, so a page costs the same at any size and the event loop is never blocked.
 */
export async function queryReport<Name extends keyof ReportQueries>(
  ctx: Context,
  id: string,
  name: Name,
  input: Parameters<ReportQueries[Name]>[1],
): Promise<Awaited<ReturnType<ReportQueries[Name]>>> {
  const report = await findVisibleReport(ctx, id);
  // Even from memory, a page or an export can be as large as the report.
  if (name === "rows" || name === "export") await ctx.reserveMemory?.(report.size_bytes);
  const query = { name, input, head: headOf(report), settings: await settingsOfReport(ctx, report.id) };
  // Even a small report can take long to write as a workbook, and readers should not wait behind it.
  const work =
    name === "export"
      ? ({ pool: "exporting", bytes: Infinity } as const)
      : ({
          pool: "reading",
          bytes: report.size_bytes * (name === "messageParts" ? MARKDOWN_COST : 1),
        } as const);

  const reply =
    (await runTask(ctx, work, "runReportQuery", query)) ??
    (await runTask(ctx, work, "runReportQuery", { ...query, text: await loadPayload(ctx, report) }));
  return reply?.answer as Awaited<ReturnType<ReportQueries[Name]>>;
}
