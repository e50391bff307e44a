import { audit } from "@/server/access/audit";
import { findManagedAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleReport } from "./find";

export async function pinReport(ctx: Context, id: string, pinned: boolean): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const { seq, agent_name } = await findVisibleReport(ctx, id);
    await findManagedAgent(ctx, agent_name);

    await tx.report.updateMany({ where: { seq }, data: { pinned } });
    await audit(ctx, tx, pinned ? "report.pin" : "report.unpin", id, { agent_name });
  });
  return DONE;
}
