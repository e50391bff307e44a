import { audit } from "@/server/access/audit";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedSeries } from "./find";

export async function archiveSeries(ctx: Context, id: string, archived: boolean): Promise<Done> {
  const { agent_name, report_type, subject } = await findManagedSeries(ctx, id);
  await ctx.db.write(async (tx) => {
    await tx.series.update({ where: { id }, data: archived ? { archived, due_at: null } : { archived } });
    await audit(ctx, tx, archived ? "series.archive" : "series.restore", id, {
      agent_name,
      report_type,
      subject,
    });
  });
  return DONE;
}
