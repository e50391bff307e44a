import { listOf } from "@/core/mail/lists";
import type { Message } from "@/core/messages/message";
import type { WebhookEvent } from "@/core/webhooks/event";
import { isChat } from "@/core/webhooks/format";
import { carriesLink, linkMessage } from "@/server/auth/passwords/mailed-links";
import type { WebhookDelivery } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { makeDigest } from "@/server/services/digest/make";
import { mailTo } from "@/server/services/mail/send";
import { workOfFitting } from "@/server/services/messages/fitting-work";
import { jsonBody, messagesForEvents } from "@/server/services/messages/for-events";
import { runTask } from "@/server/services/workload/run";
import type { Batch } from "./batches";
import type { Destination } from "./describe";
import { type Outcome, post } from "./post";

type Queued = Pick<WebhookDelivery, "id" | "event" | "body">;

export interface Attempt extends Outcome {
  deliveries: Batch;
  /** There turned out to be nothing to send. */
  isSkipped?: boolean;
  /** Where a digest's catch-up ended. */
  asOf?: string;
}

const unsent = (result: string): Outcome => ({ delivered: false, result, status: null, retryAfter: null });

/** Makes a batch's message, with its person's access as it is now, and sends it. It never throws. */
export async function sendBatch(
  ctx: Context,
  to: Destination,
  deliveries: Batch,
  cutOff: AbortSignal,
): Promise<Attempt> {
  const [first] = deliveries;
  const skipped = (why: string): Attempt => ({ ...unsent(why), deliveries, isSkipped: true });
  try {
    if (first.event === "digest") {
      const digest = await makeDigest(ctx, to);
      if (!digest) return skipped("There was nothing to say.");
      return {
        ...(await sendMessages(ctx, to, first, [digest.message], cutOff)),
        deliveries,
        asOf: digest.asOf,
      };
    }
    if (carriesLink(first)) {
      const message = await linkMessage(ctx, first);
      if (!message) return skipped("Its link no longer works.");
      return { ...(await sendMessages(ctx, to, first, [message], cutOff)), deliveries };
    }
    return { ...(await sendEvents(ctx, to, deliveries, cutOff)), deliveries };
  } catch (err) {
    // Counted as a failure, so that it waits its turn and holds up nothing else.
    ctx.log.error({ err, event: first.event }, "could not make a message");
    return { ...unsent("Debrief could not make the message. Its log says why."), deliveries };
  }
}

/** A burst of events for people, or a single one for JSON. */
export async function sendEvents(
  ctx: Context,
  to: Destination,
  queued: [Queued, ...Queued[]],
  cutOff?: AbortSignal,
): Promise<Outcome> {
  const [first] = queued;
  if (to.format === "json") {
    const body = await jsonBody(ctx, to.user, first.body, to.with_content);
    return post(to, { id: first.id, body }, ctx.settings.webhookAllowPrivate, cutOff);
  }
  const events = queued.map(({ body }) => JSON.parse(body) as WebhookEvent);
  return sendMessages(ctx, to, first, await messagesForEvents(ctx, to.user, events, to.with_content), cutOff);
}

async function sendMessages(
  ctx: Context,
  to: Destination,
  { id, event }: Queued,
  messages: Message[],
  cutOff?: AbortSignal,
): Promise<Outcome> {
  if (!isChat(to.format)) return mailTo(ctx, to, { id, messages, list: listOf(event) }, cutOff);
  const body = await runTask(ctx, workOfFitting(messages), "renderChat", [
    to.format,
    messages,
    ctx.settings.publicUrl,
  ]);
  return post(to, { id, body }, ctx.settings.webhookAllowPrivate, cutOff);
}
