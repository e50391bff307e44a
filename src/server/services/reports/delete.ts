import { audit } from "@/server/access/audit";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { rewindSeries } from "@/server/services/series/rewind";
import { findVisibleReport } from "./find";
import { removeReports } from "./remove";

export async function deleteReport(ctx: Context, id: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const report = await findVisibleReport(ctx, id);
    const { agent_name, report_type } = report;
    await findManagedAgent(ctx, agent_name);

    const point = await tx.seriesPoint.findUnique({
      where: { report_seq: report.seq },
      select: { series: { select: { id: true, latest_seq: true } } },
    });
    await removeReports(ctx, tx, [report]);
    if (point) await rewindSeries(ctx, tx, point.series, report);
    // The audit log is kept for ever, so it holds nothing that the report said.
    await audit(ctx, tx, "report.delete", id, { agent_name, report_type });
  });
  return DONE;
}
