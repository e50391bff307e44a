import { z } from "zod";
import { selectPointReports, type ReportPointRow } from "./sql/points";
import type { Context } from "@/server/services/context";
import { readCursor, writeCursor } from "@/server/services/cursor";
import { findVisibleSeries } from "./find";

export const seriesEntrySchema = z
  .object({
    id: z.string(),
    title: z.string(),
    period_start: z.string().nullable(),
    period_end: z.string().nullable(),
    created_at: z.string(),
  })
  .meta({ id: "SeriesEntry", description: "Enough of a report to tell it from the others in its series." });
export type SeriesEntry = z.infer<typeof seriesEntrySchema>;

export function entryOf(row: Omit<ReportPointRow, "at" | "report_seq" | "period">): SeriesEntry {
  const { id, title, period_start, period_end, created_at } = row;
  return { id, title, period_start, period_end, created_at: created_at.toISOString() };
}

const placeSchema = z
  .tuple([z.iso.datetime(), z.int32()])
  .transform(([at, report_seq]) => ({ at: new Date(at), report_seq }));

/** By their place in the series, the last first. */
export async function listSeriesReports(
  ctx: Context,
  { id, limit, cursor }: { id: string; limit: number; cursor?: string },
): Promise<{ reports: SeriesEntry[]; next_cursor: string | null }> {
  await findVisibleSeries(ctx, id);
  const before = cursor ? readCursor(cursor, placeSchema) : undefined;
  const found = await selectPointReports(ctx.db.sql, { series_id: id, before, limit: limit + 1 });
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    reports: found.slice(0, limit).map(entryOf),
    next_cursor: last ? writeCursor([last.at.toISOString(), last.report_seq]) : null,
  };
}
