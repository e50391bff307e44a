import { audit } from "@/server/access/audit";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { removeNotes } from "@/server/services/notes/remove";
import { preloadSuccessor, rewindSeries } from "@/server/services/series/rewind";
import { uncountReport } from "@/server/services/series/sql/counts";
import { findVisibleReport } from "./find";
import { removeReports } from "./remove";

export async function deleteReport(ctx: Context, id: string): Promise<Done> {
  const currentReportOf = await preloadSuccessor(ctx, (await findDeletable(ctx, id)).seq);
  await ctx.db.write(async (tx) => {
    const report = await findDeletable(ctx, id);
    const { agent_name, report_type } = report;

    const point = await tx.seriesPoint.findUnique({
      where: { report_seq: report.seq },
      select: { series: { select: { id: true, latest_seq: true } } },
    });
    await uncountReport(tx.sql, report);
    // Retention spares the notes on its rows. A person who deletes a report means those rows' names to go too.
    await removeNotes(ctx, tx, { report_id: id });
    await removeReports(ctx, tx, [report]);
    if (point) await rewindSeries(ctx, tx, point.series, report, currentReportOf);
    // The audit log is kept for ever, so it holds nothing that the report said.
    await audit(ctx, tx, "report.delete", id, { agent_name, report_type });
  });
  return DONE;
}

async function findDeletable(ctx: Context, id: string): ReturnType<typeof findVisibleReport> {
  const report = await findVisibleReport(ctx, id);
  await findManagedAgent(ctx, report.agent_name);
  return report;
}
