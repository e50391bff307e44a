import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/core/time";
import type { Context } from "@/server/services/context";
import { deliverDue, dueWebhooks } from "@/server/services/webhooks/deliver";

/** Until the server stops. Each webhook is sent to on its own, so that a dead receiver delays no other. */
export async function sendWebhooks(ctx: Context, stopping: AbortSignal): Promise<void> {
  setMaxListeners(0, stopping);
  const sending = new Map<string, Promise<unknown>>();
  try {
    while (!stopping.aborted) {
      for (const id of await dueWebhooks(ctx)) {
        if (sending.has(id)) continue;
        const work = deliverDue(ctx, id, stopping).catch((err: unknown) =>
          ctx.log.error({ err }, "could not send a webhook"),
        );
        sending.set(
          id,
          work.finally(() => sending.delete(id)),
        );
      }
      await sleep(SECOND / 2, undefined, { signal: stopping }).catch(() => undefined);
    }
  } finally {
    await Promise.all(sending.values());
  }
}
