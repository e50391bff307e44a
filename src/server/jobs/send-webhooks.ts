import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/core/time";
import type { Context } from "@/server/services/context";
import { isMailbox } from "@/server/services/mail/mailbox";
import { deliverDue, dueWebhooks } from "@/server/services/webhooks/deliver";

/** All mailboxes share one mail server, which may refuse more connections than this. */
const MAILS_AT_ONCE = 3;
/** How long a request may go on once the server is stopping. If it is cut off, it may have to be sent twice. */
const GRACE = 3 * SECOND;

/** Until the server stops. Each webhook is sent to on its own, so that a dead receiver delays no other. */
export async function sendWebhooks(ctx: Context, stopping: AbortSignal): Promise<void> {
  const cutOff = new AbortController();
  setMaxListeners(0, cutOff.signal);
  const sending = new Map<string, { format: string; work: Promise<unknown> }>();
  try {
    while (!stopping.aborted) {
      for (const { id, format } of await dueWebhooks(ctx)) {
        if (sending.has(id)) continue;
        if (isMailbox({ format }) && [...sending.values()].filter(isMailbox).length >= MAILS_AT_ONCE)
          continue;
        const work = deliverDue(ctx, id, stopping, cutOff.signal)
          .catch((err: unknown) => ctx.log.error({ err }, "could not send a webhook or mail"))
          .finally(() => sending.delete(id));
        sending.set(id, { format, work });
      }
      await sleep(SECOND / 2, undefined, { signal: stopping }).catch(() => undefined);
    }
  } finally {
    const timer = setTimeout(() => cutOff.abort(), GRACE);
    await Promise.all([...sending.values()].map(({ work }) => work));
    clearTimeout(timer);
  }
}
