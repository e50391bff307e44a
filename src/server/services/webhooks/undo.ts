import { SECOND } from "@/core/time";
import type { Transaction } from "@/server/platform/db/database";

// People need not hear of a closing that is undone at once. Programs are told of every change, since they track ids.

/** Longer than a page offers Undo. */
const UNDO_TIME = 15 * SECOND;

const UNSENT = { status: "pending", attempts: 0 };
const TO_PEOPLE = { format: { not: "json" } };

/** Holds back the messages that these items have closed, for as long as that may be undone. */
export async function holdClosings(tx: Transaction, itemIds: string[], now: Date): Promise<void> {
  await tx.webhookDelivery.updateMany({
    where: { ...UNSENT, event: "attention.closed", item_id: { in: itemIds }, webhook: TO_PEOPLE },
    data: { next_attempt_at: new Date(+now + UNDO_TIME) },
  });
}

/** Drops each closing that is still held, with the alert that follows it. `reopened` has new ids by old ones. */
export async function dropHeldClosings(
  tx: Transaction,
  reopened: Map<string, string>,
  now: Date,
): Promise<void> {
  for (const [closedId, openedId] of reopened) {
    const held = await tx.webhookDelivery.findMany({
      where: {
        ...{ ...UNSENT, event: "attention.closed", item_id: closedId, next_attempt_at: { gt: now } },
        // A busy webhook may be sending it with some other event, and must then send the alert too.
        webhook: { ...TO_PEOPLE, busy_until: { lte: now } },
      },
      select: { seq: true, webhook_id: true },
    });
    for (const { seq, webhook_id } of held) {
      await tx.webhookDelivery.deleteMany({
        where: { OR: [{ seq }, { webhook_id, event: "attention.opened", item_id: openedId }] },
      });
    }
  }
}
