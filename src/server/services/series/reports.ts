import { z } from "zod";
import type { Context } from "@/server/services/context";
import { cursorFormat, cutPage, seqPart, timePart } from "@/server/services/cursor";
import { findVisibleSeries } from "./find";
import { selectPointReports, type ReportPointRow } from "./sql/points";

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

const pointCursor = cursorFormat(timePart, seqPart);

/** By their place in the series, the last first. */
export async function listSeriesReports(
  ctx: Context,
  { id, limit, cursor }: { id: string; limit: number; cursor?: string },
): Promise<{ reports: SeriesEntry[]; next_cursor: string | null }> {
  await findVisibleSeries(ctx, id);
  const key = pointCursor.read(cursor);
  const before = key && { at: key[0], report_seq: key[1] };
  const found = await selectPointReports(ctx.db.sql, { series_id: id, before, limit: limit + 1 });
  const { page, next_cursor } = cutPage(found, limit, (last) => pointCursor.write(last.at, last.report_seq));
  return {
    reports: page.map(entryOf),
    next_cursor,
  };
}
