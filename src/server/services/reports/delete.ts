import { audit } from "@/server/access/audit";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { removeNotes } from "@/server/services/notes/remove";
import { preloadSuccessor, rewindSeries } from "@/server/services/series/rewind";
import { uncountReport } from "@/server/services/series/sql/counts";
import { findManagedReport } from "./find";
import { removeReports } from "./remove";

export async function deleteReport(ctx: Context, id: string): Promise<Done> {
  const currentReportOf = await preloadSuccessor(ctx, (await findManagedReport(ctx, id)).seq);
  await ctx.db.write(async (tx) => {
    const report = await findManagedReport(ctx, id);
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
