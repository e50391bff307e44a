import type { Receipt } from "@/core/report/schemas";
import type { AgentActor } from "@/server/access/actor";
import type { Platform } from "@/server/platform/platform";

/** An actor is cached for a minute, and needs only one write in that time. */
const recorded = new WeakSet<AgentActor>();

/** Notes a key's first report, which tells its owner that the key it replaces can go. */
export async function recordFirstReport(
  { db, log }: Platform,
  agent: AgentActor,
  receipts: Receipt[],
): Promise<void> {
  if (!agent.newKeyId || recorded.has(agent)) return;
  // A duplicate's report may have been filed with another key.
  const first = receipts.find(({ duplicate }) => !duplicate);
  if (!first) return;

  recorded.add(agent);
  const where = { id: agent.newKeyId, first_report_id: null };
  await db
    .write((tx) => tx.key.updateMany({ where, data: { first_report_id: first.report_id } }))
    // The report is stored, so its sender must still get the receipt.
    .catch((err: unknown) => log.warn({ err }, "could not record a key's first report"));
}
