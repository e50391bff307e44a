import { z } from "zod";
import { visibleAgents } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { findOwnWebhook } from "./find";
import { LOG_LENGTH } from "./prune";

export const deliverySchema = z
  .object({
    id: z.string().describe("Sent as `webhook-id`, the same on every attempt."),
    event: z.string(),
    agent_name: z.string().nullable(),
    report_type: z.string().nullable(),
    status: z.enum(["pending", "delivered", "failed", "skipped"]),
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
