import { MESSAGES_A_BURST } from "@/core/messages/chat";
import { eventMessage } from "@/core/messages/event";
import { bodyOf } from "@/core/messages/lines";
import type { Message } from "@/core/messages/message";
import { plainText } from "@/core/messages/plain-text";
import type { WebhookEvent } from "@/core/webhooks/event";
import type { Context } from "@/server/services/context";
import { withSettings } from "@/server/services/series-settings/load";
import { firstWithin } from "@/server/services/workload/in-runs";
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
  for (const event of await underSettings(ctx, events)) {
    const isRead = event.type === "report.filed" && toRead.includes(event.data.id);
    const content = isRead ? await readContent(ctx, recipient, event.data.id) : undefined;
    messages.push(eventMessage(event, ctx.settings.publicUrl, content));
  }
  return messages;
}

/** A report is queued with its preview as stored. Its numbers must go out in the units that its owner has set. */
async function underSettings(ctx: Context, events: WebhookEvent[]): Promise<WebhookEvent[]> {
  const queued = events.flatMap(({ type, data }) => (type === "report.filed" ? data : []));
  const reports = new Map((await withSettings(ctx, queued)).map((report) => [report.id, report]));
  return events.map((event) =>
    event.type === "report.filed" ? { ...event, data: reports.get(event.data.id) ?? event.data } : event,
  );
}

async function reportsToRead({ db }: Context, events: WebhookEvent[]): Promise<string[]> {
  const ids = events.flatMap(({ type, data }) => (type === "report.filed" ? data.id : []));
  if (ids.length <= 1) return ids;
  const reports = await db.report.findMany({
    where: { id: { in: ids.slice(0, MESSAGES_A_BURST) } },
    select: { id: true, size_bytes: true },
    orderBy: { seq: "asc" },
  });
  return firstWithin(reports, MOST_BYTES).map(({ id }) => id);
}

/** The body of a JSON delivery: the event as it was queued, but a report is under its settings and may gain `content`. */
export async function jsonBody(
  ctx: Context,
  recipient: Recipient,
  queued: string,
  withContent: boolean,
): Promise<string> {
  const [event] = await underSettings(ctx, [JSON.parse(queued) as WebhookEvent]);
  if (event?.type !== "report.filed") return queued;
  const read = withContent ? await readContent(ctx, recipient, event.data.id) : undefined;
  const content = read && { changes: read.changes, text: plainText(bodyOf(read)) };
  return JSON.stringify({ ...event, data: { ...event.data, content } });
}
