import { audit } from "@/server/access/audit";
import { endConnections } from "@/server/services/connections/revoke";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { removeInChunks } from "@/server/services/reports/remove";
import { findManagedAgent } from "./find";

const REASON = "The agent is being deleted.";

/** Its keys and connections go first, so that it cannot go on filing; the agent itself goes with its last reports. */
export async function deleteAgent(ctx: Context, name: string): Promise<Done> {
  const { uid } = await ctx.db.write(async (tx) => {
    const agent = await findManagedAgent(ctx, name);
    const { count } = await tx.key.deleteMany({ where: { agent_name: name } });
    await audit(ctx, tx, "key.revoke", name, { keys: count, reason: REASON });
    await endConnections(ctx, tx, { agent_name: name }, REASON);
    return agent;
  });

  await removeInChunks(ctx, {
    where: async () => ({ agent_name: name, agent: { uid } }),
    async onChunk(tx, { removed, isLast }) {
      if (!isLast) return;
      const { count } = await tx.agent.deleteMany({ where: { name, uid } });
      if (count > 0) await audit(ctx, tx, "agent.delete", name, { reports: removed });
    },
  });
  return DONE;
}
