import { z } from "zod";
import { HOUR } from "@/core/time";
import { RETRY_FOR } from "@/core/webhooks/retry";
import { visibleAgents } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/database";
import type { Context } from "@/server/services/context";
import { findOwnWebhook } from "./find";

const LOG_LENGTH = 100;

export const deliverySchema = z
  .object({
    id: z.string().describe("Sent as `webhook-id`, the same on every attempt."),
    event: z.string(),
    agent_name: z.string().nullable(),
    report_type: z.string().nullable(),
    status: z.enum(["pending", "delivered", "failed"]),
    attempts: z.number(),
    last_result: z.string().nullable(),
    created_at: z.string(),
    next_attempt_at: z.string().nullable(),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof deliverySchema>;

/** The newest deliveries, less any about an agent that the caller can no longer see. */
export async function listDeliveries(ctx: Context, id: string): Promise<{ deliveries: Delivery[] }> {
  const { busy_until } = await findOwnWebhook(ctx, id);
  const rows = await ctx.db.webhookDelivery.findMany({
    where: { webhook_id: id, OR: [{ agent_name: null }, { agent: { is: visibleAgents(ctx.actor) } }] },
    omit: { body: true },
    orderBy: { seq: "desc" },
    take: LOG_LENGTH,
  });
  const deliveries = rows.map(({ id, event, agent_name, report_type, attempts, last_result, ...row }) => ({
    ...{ id, event, agent_name, report_type, attempts, last_result },
    status: row.status as Delivery["status"],
    created_at: row.created_at.toISOString(),
    next_attempt_at:
      row.next_attempt_at && new Date(Math.max(+row.next_attempt_at, +busy_until)).toISOString(),
  }));
  return { deliveries };
}

export async function trimLog(tx: Transaction, webhook_id: string): Promise<void> {
  const finished = { webhook_id, next_attempt_at: null };
  const firstTooOld = await tx.webhookDelivery.findFirst({
    where: finished,
    select: { seq: true },
    orderBy: { seq: "desc" },
    skip: LOG_LENGTH,
  });
  if (firstTooOld)
    await tx.webhookDelivery.deleteMany({ where: { ...finished, seq: { lte: firstTooOld.seq } } });
}

/** Gives up on deliveries that queued behind a dead receiver for a day. Resolves to true if there may be more. */
export async function expireDeliveries(ctx: Context): Promise<boolean> {
  // The extra hour leaves room for a last attempt.
  const stale = await ctx.db.webhookDelivery.findMany({
    where: {
      status: "pending",
      created_at: { lt: new Date(+ctx.clock.now() - RETRY_FOR - HOUR) },
      webhook: { failures: { gt: 0 } },
    },
    select: { seq: true, webhook_id: true },
    take: 500,
  });
  if (stale.length === 0) return false;
  await ctx.db.write(async (tx) => {
    await tx.webhookDelivery.updateMany({
      where: { seq: { in: stale.map(({ seq }) => seq) }, status: "pending" },
      data: { status: "failed", next_attempt_at: null, body: "", report_id: null, item_id: null },
    });
    for (const id of new Set(stale.map(({ webhook_id }) => webhook_id))) await trimLog(tx, id);
  });
  return true;
}
