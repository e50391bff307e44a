import type { Transaction } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { notifyAboutAgents } from "@/server/services/notify-agents";

/** The one way that notes go: from the store, and from webhooks that have not been sent them yet. */
export async function removeNotes(
  ctx: Platform,
  tx: Transaction,
  which: Prisma.ReplyWhereInput,
): Promise<void> {
  const where = { ...which, kind: "note" };
  const notes = await tx.reply.findMany({ where, select: { id: true, agent_name: true } });
  if (notes.length === 0) return;
  await tx.reply.deleteMany({ where });
  await tx.webhookDelivery.deleteMany({ where: { item_id: { in: notes.map(({ id }) => id) } } });
  notifyAboutAgents(ctx, tx, "replies_changed", notes);
}

/** A row's notes outlive the reports that they were left on, but not the last report of their series. */
export function removeNotesOf(
  ctx: Platform,
  tx: Transaction,
  reports: { id: string; agent_name: string }[],
): Promise<void> {
  const agent_name = { in: [...new Set(reports.map((report) => report.agent_name))] };
  return removeNotes(ctx, tx, {
    OR: [
      { report_id: { in: reports.map(({ id }) => id) }, series_id: null },
      { agent_name, series: { latest_seq: null } },
    ],
  });
}
