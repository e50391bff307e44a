import { badRequest } from "@/core/refusal";
import { publicHeadSchema, type PublicHead } from "@/core/report/schemas";
import type { Block } from "@/core/view/blocks";
import { linkedReport } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { findVisibleReport } from "@/server/services/reports/find";
import { headOf } from "@/server/services/reports/summary";
import { queryReport } from "@/server/services/views/query";

/** A report as a link's visitor gets it, whoever asks. */
export async function getPublicReport(
  ctx: Context,
  id = linkedReport(ctx.actor),
): Promise<{ report: PublicHead; blocks: Block[] }> {
  if (id === undefined) throw badRequest("id is required. Name the report.");
  return {
    report: publicHeadSchema.parse(headOf(await findVisibleReport(ctx, id))),
    blocks: await queryReport(ctx, id, "view", undefined),
  };
}
