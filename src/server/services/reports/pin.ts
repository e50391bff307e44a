import { audit } from "@/server/access/audit";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedReport } from "./find";

export async function pinReport(ctx: Context, id: string, pinned: boolean): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const { seq, agent_name } = await findManagedReport(ctx, id);

    await tx.report.updateMany({ where: { seq }, data: { pinned } });
    await audit(ctx, tx, pinned ? "report.pin" : "report.unpin", id, { agent_name });
  });
  return DONE;
}
