import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { rowKeysOfReport } from "@/server/services/rows/keys";
import { queryReport } from "@/server/services/views/query";

const NEWEST_NOTES = 2000;

/** The rows of a report that have a note, whichever report of its series it was left on. */
export async function findNotedRows(
  ctx: Context,
  id: string,
): Promise<{ rows: { block: string; index: number }[] }> {
  const { seq } = await findVisibleReport(ctx, id);
  const point = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: seq },
    select: { series_id: true },
  });
  if (!point) return { rows: [] };
  const notes = await ctx.db.reply.findMany({
    where: point,
    select: { field: true, row_identity: true },
    orderBy: { seq: "desc" },
    take: NEWEST_NOTES,
  });
  if (notes.length === 0) return { rows: [] };

  const rows = notes.map(({ field, row_identity }) => ({ field: field ?? "", identity: row_identity ?? "" }));
  return { rows: await queryReport(ctx, id, "locateRows", { rows, keys: await rowKeysOfReport(ctx, seq) }) };
}
