import { audit } from "@/server/access/audit";
import { endConnections } from "@/server/auth/oauth/connections/revoke";
import { closeAsDismissed } from "@/server/services/attention/dismiss";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { removeInChunks } from "@/server/services/reports/remove";
import { detachClosings } from "@/server/services/webhooks/detach";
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
      if (!isLast || !(await tx.agent.findUnique({ where: { name, uid } }))) return;
      const open = await tx.attentionItem.findMany({ where: { agent_name: name, closed_at: null } });
      await closeAsDismissed(ctx, tx, open);
      await detachClosings(ctx, tx, name);
      await tx.agent.delete({ where: { name } });
      await audit(ctx, tx, "agent.delete", name, { reports: removed });
    },
  });
  return DONE;
}
