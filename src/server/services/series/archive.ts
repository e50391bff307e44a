import { audit } from "@/server/access/audit";
import { updateSeries } from "@/server/services/attention/update-series";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedSeries } from "./find";

export async function archiveSeries(ctx: Context, id: string, archived: boolean): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const series = await findManagedSeries(ctx, id);
    const { agent_name, report_type, subject } = series;
    await updateSeries(ctx, tx, [series], (monitor, now) => monitor.setArchived(archived, now));
    await audit(ctx, tx, archived ? "series.archive" : "series.restore", id, {
      agent_name,
      report_type,
      subject,
    });
  });
  return DONE;
}
