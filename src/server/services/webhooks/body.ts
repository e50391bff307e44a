import { renderChat } from "@/core/messages/chat";
import type { WebhookEvent } from "@/core/webhooks/event";
import { isChat } from "@/core/webhooks/format";
import type { User, Webhook } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { jsonBody, messagesForEvents } from "@/server/services/messages/for-events";

/** What one request carries, from the events as they were queued: a burst of them for a chat, and one for JSON. */
export async function requestBody(
  ctx: Context,
  { format, user, with_content }: Webhook & { user: User },
  queued: string[],
): Promise<string> {
  if (!isChat(format)) return jsonBody(ctx, user, queued[0] ?? "", with_content);
  const events = queued.map((body) => JSON.parse(body) as WebhookEvent);
  return renderChat(format, await messagesForEvents(ctx, user, events, with_content), ctx.settings.publicUrl);
}
