import { badRequest } from "@/core/refusal";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { queryReport } from "@/server/services/views/query";
import { rowKeysOfReport } from "./keys";

/** The name under which a report's series knows one of its rows. */
export async function nameRow(
  ctx: Context,
  { id, block, index }: { id: string; block?: string; index: number },
): Promise<{ row: string }> {
  const { seq } = await findVisibleReport(ctx, id);
  const keys = await rowKeysOfReport(ctx, seq);
  const row = await queryReport(ctx, id, "rowName", { block, index, keys });
  if (row === undefined) throw badRequest(`This table has no row at index ${index}. Count rows from 0.`);
  return { row };
}
