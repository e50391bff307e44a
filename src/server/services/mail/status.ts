import { z } from "zod";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Queries } from "@/server/platform/db/database";
import type { Context } from "@/server/services/context";
import { MAILBOX } from "./mailbox";

export const holdUpSchema = z.object({
  waiting: z.number().describe("How many alerts, reports and other messages are waiting."),
  since: z.string().describe("When the oldest was queued."),
  reason: z.string().describe("Why the last attempt failed."),
});
type HoldUp = z.infer<typeof holdUpSchema>;

const WAITING = { next_attempt_at: { not: null } };
const FAILED_BEFORE = { ...WAITING, attempts: { gt: 0 } };

/** Null unless something that failed is still waiting. */
export async function holdUpOf(db: Queries, webhook_id: string): Promise<HoldUp | null> {
  const failed = await db.webhookDelivery.findFirst({
    where: { webhook_id, ...FAILED_BEFORE },
    select: { last_result: true, created_at: true },
    orderBy: { last_attempt_at: "desc" },
  });
  if (!failed) return null;
  const { _count: waiting, _min: oldest } = await db.webhookDelivery.aggregate({
    where: { webhook_id, ...WAITING },
    _count: true,
    _min: { created_at: true },
  });
  const since = (oldest.created_at ?? failed.created_at).toISOString();
  return { waiting, since, reason: failed.last_result ?? "" };
}

export const heldUpMailSchema = z.object({
  mailboxes: z.array(holdUpSchema.extend({ email: z.string() })).describe("The first 20, by address."),
  total: z.number(),
});

/** For admins, because someone whose invitation or reset is stuck has no page to look at. */
export async function listHeldUpMail(ctx: Context): Promise<z.infer<typeof heldUpMailSchema>> {
  assertAdminMayRead(ctx.actor);
  if (!ctx.settings.mail) return { mailboxes: [], total: 0 };
  const stuck = await ctx.db.webhook.findMany({
    where: { ...MAILBOX, deliveries: { some: FAILED_BEFORE } },
    select: { id: true, user: { select: { email: true } } },
    orderBy: { user: { email: "asc" } },
  });
  const mailboxes = [];
  for (const { id, user } of stuck.slice(0, 20)) {
    const holdUp = await holdUpOf(ctx.db, id);
    if (holdUp) mailboxes.push({ ...holdUp, email: user.email });
  }
  return { mailboxes, total: stuck.length };
}
