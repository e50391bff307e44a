import { MESSAGES_A_BURST } from "@/core/messages/chat";
import { eventMessage } from "@/core/messages/event";
import { bodyOf } from "@/core/messages/lines";
import type { Message } from "@/core/messages/message";
import { plainText } from "@/core/messages/plain-text";
import type { WebhookEvent } from "@/core/webhooks/event";
import type { Context } from "@/server/services/context";
import { readContent, type Recipient } from "./report-content";

// Content is read as a message is sent, never as it is queued: filing does no more work, and the queue holds no copy.

/** A burst of large reports is read for no longer than a few would take. The first is read whatever its size. */
const MOST_BYTES = 2 * 1024 * 1024;

export async function messagesForEvents(
  ctx: Context,
  recipient: Recipient,
  events: WebhookEvent[],
  withContent: boolean,
): Promise<Message[]> {
  const toRead = withContent ? await reportsToRead(ctx, events) : [];
  const messages: Message[] = [];
  for (const event of events) {
    const isRead = event.type === "report.filed" && toRead.includes(event.data.id);
    const content = isRead ? await readContent(ctx, recipient, event.data.id) : undefined;
    messages.push(eventMessage(event, ctx.settings.publicUrl, content));
  }
  return messages;
}

async function reportsToRead({ db }: Context, events: WebhookEvent[]): Promise<string[]> {
  const ids = events.flatMap(({ type, data }) => (type === "report.filed" ? data.id : []));
  if (ids.length <= 1) return ids;
  const reports = await db.report.findMany({
    where: { id: { in: ids.slice(0, MESSAGES_A_BURST) } },
    select: { id: true, size_bytes: true },
    orderBy: { seq: "asc" },
  });
  let bytes = 0;
  return reports
    .filter(({ size_bytes }, at) => (bytes += size_bytes) <= MOST_BYTES || at === 0)
    .map(({ id }) => id);
}

/** The body of a JSON delivery: the event as it was queued and, with content on, a report's `content` too. */
export async function jsonBody(
  ctx: Context,
  recipient: Recipient,
  queued: string,
  withContent: boolean,
): Promise<string> {
  if (!withContent) return queued;
  const event = JSON.parse(queued) as WebhookEvent;
  const read = event.type === "report.filed" && (await readContent(ctx, recipient, event.data.id));
  if (!read) return queued;
  const content = { changes: read.changes, text: plainText(bodyOf(read)) };
  return JSON.stringify({ ...event, data: { ...event.data, content } });
}
