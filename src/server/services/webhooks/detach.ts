import { isVisible } from "@/server/access/access";
import { personOf } from "@/server/access/actor";
import type { Transaction } from "@/server/platform/db/database";
import type { CommitContext } from "@/server/services/commit-context";

/**
 * Deleting an agent deletes its deliveries, but each `attention.closed` must still arrive, or a pager would stay open.
 * So they are detached from the agent here, which is the last chance to check who may read them.
 */
export async function detachClosings(
  { access }: CommitContext,
  tx: Transaction,
  agent_name: string,
): Promise<void> {
  const closings = { agent_name, event: "attention.closed", status: "pending" };
  const webhooks = await tx.webhook.findMany({
    where: { deliveries: { some: closings } },
    include: { user: true },
  });
  for (const { id, user } of webhooks) {
    if (!isVisible(await access.visibleAgentsOf(personOf(user)), agent_name)) continue;
    await tx.webhookDelivery.updateMany({
      where: { ...closings, webhook_id: id },
      data: { agent_name: null },
    });
  }
}
