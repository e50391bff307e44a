import { badRequest, Refusal } from "@/core/refusal";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { queryReport } from "@/server/services/views/query";
import { rowKeysOfReport } from "./keys";
import { readNamesakes } from "./namesakes";
import { findSeriesTable } from "./series-table";

/** The name under which a report's series knows one of its rows. */
export async function nameRow(
  ctx: Context,
  { id, block, index }: { id: string; block?: string; index: number },
): Promise<{ row: string }> {
  const { seq } = await findVisibleReport(ctx, id);
  const keys = await rowKeysOfReport(ctx, seq);
  const own = await queryReport(ctx, id, "rowName", { block, index, keys });
  if (own === undefined) throw badRequest(`This table has no row at index ${index}. Count rows from 0.`);

  // Later reports decide which of several rows with one name is "Cedar", and which "Cedar (2)".
  const place = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: seq },
    select: { series_id: true, at: true },
  });
  const table = place && (await findSeriesTable(ctx, place.series_id, own.block).catch(unlessNotFound));
  if (!place || !table) return { row: own.row };
  for await (const { point, rows } of readNamesakes(ctx, table, own.row, { since: place.at })) {
    if (point.report_seq === seq)
      return { row: rows.find(({ ownName }) => ownName === own.row)?.name ?? own.row };
  }
  return { row: own.row };
}

/** A report that was corrected may have a table that the series no longer has. */
function unlessNotFound(error: unknown): null {
  if (error instanceof Refusal && error.code === "NOT_FOUND") return null;
  throw error;
}
