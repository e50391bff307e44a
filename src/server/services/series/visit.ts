import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleReport } from "@/server/services/reports/find";

/** Notes that a person opened a report. Its series stops being new to them only if that is its latest. */
export async function visitReport(ctx: Context, id: string): Promise<Done> {
  const { seq, agent_name, report_type, subject } = await findVisibleReport(ctx, id);
  const user_id = asPerson(ctx.actor).userId;
  assertMayChange(ctx.actor);

  await ctx.db.write(async (tx) => {
    const series = await tx.series.findFirst({
      where: { agent_name, report_type, subject: subject ?? "", latest_seq: seq },
      select: { id: true },
    });
    if (!series) return;
    await tx.seriesVisit.upsert({
      where: { user_id_series_id: { user_id, series_id: series.id } },
      create: { user_id, series_id: series.id, seen_seq: seq },
      update: { seen_seq: seq },
    });
  });
  return DONE;
}
