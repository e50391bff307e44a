import type { Metric } from "@/core/fields/metric";
import { applyToNumbers } from "@/core/settings/apply";
import type { ReaderCalendar } from "@/core/trends/calendar";
import { type Reading, type Summary, summaryOf } from "@/core/trends/summary";
import type { Context } from "@/server/services/context";
import { runTask } from "@/server/services/workload/run";
import { readRowNumbers } from "./history";
import { findSeriesTable, readSeriesTable, type SeriesTable } from "./series-table";

type Column = Pick<Metric, "field" | "path">;
type Request = { series_id: string; block?: string; calendar?: ReaderCalendar } & (
  { row: string } | { totalOf: Column }
);

/** A row's numbers, or a column's total, in each stored report of a series, newest first. */
export async function* readTableNumbers(ctx: Context, request: Request): AsyncGenerator<Summary> {
  const table = await findSeriesTable(ctx, request.series_id, request.block);
  if (!table) return;
  const since = request.calendar?.storedRange.since;
  const readings =
    "row" in request
      ? readRowNumbers(ctx, table, request.row, since)
      : readTotals(ctx, table, request.totalOf, since);
  for await (const reading of readings) {
    const summary = summaryOf(reading);
    if (request.calendar?.overlap(summary) !== "none") yield summary;
  }
}

async function* readTotals(
  ctx: Context,
  table: SeriesTable,
  column: Column,
  since?: Date,
): AsyncGenerator<Reading> {
  for await (const { point, chunks } of readSeriesTable(ctx, table, { since })) {
    const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const totals = await runTask(ctx, { pool: "reading", bytes }, "totalsOfChunks", { chunks, column });
    yield { ...point, metrics: applyToNumbers(table.settings, totals, table.field) };
  }
}
