import { clip } from "@/core/values/text";
import { tileWording } from "@/core/values/tile-text";
import type { WebhookEvent } from "./event";

const LINES = 15;
const ZERO_WIDTH_SPACE = "\u200b";

/**
 * Slack reads mentions and links only between angle brackets. Chat servers that copy its webhooks
 * also read a bare `@channel` and Markdown's links, so those are broken too.
 */
export function asSlackText(text: string): string {
  return clip(text, 600)
    .replace(/[\s\u0085]+/g, " ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/(?<![a-z0-9])@/gi, `@${ZERO_WIDTH_SPACE}`)
    .replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** One message for a burst of events, with what needs a person ahead of what does not. */
export function slackMessage(events: WebhookEvent[], publicUrl: string): object {
  const isUrgent = (event: WebhookEvent): number => Number(event.type === "attention.opened");
  const shown =
    events.length > LINES ? events.toSorted((a, b) => isUrgent(b) - isUrgent(a)).slice(0, LINES) : events;
  const lines = shown.map((event) => lineOf(event, publicUrl));
  if (events.length > LINES) lines.push(`…and ${events.length - LINES} more. <${publicUrl}/|Open Debrief>`);
  return { text: lines.join("\n"), unfurl_links: false, unfurl_media: false };
}

function lineOf({ type, data }: WebhookEvent, publicUrl: string): string {
  const link = (reportId: string | null): string =>
    `<${publicUrl}${reportId ? `/reports/${reportId}` : "/attention"}|Open>`;
  switch (type) {
    case "test":
      return `:wave: ${asSlackText(data.message)}`;
    case "attention.opened": {
      const icon = data.severity === "error" ? ":red_circle:" : ":warning:";
      return `${icon} ${asSlackText(data.message)} ${link(data.kind === "late" ? null : data.report_id)}`;
    }
    case "attention.closed": {
      if (data.resolution === "recovered")
        return `:white_check_mark: *Resolved:* ${asSlackText(data.message)}`;
      const by = data.dismissed_by ? ` by ${asSlackText(data.dismissed_by)}` : "";
      return `:no_bell: *Dismissed${by}:* ${asSlackText(data.message)}`;
    }
    case "reply.created":
      return `:speech_balloon: ${asSlackText(`${data.agent_name}, ${data.kind}: ${data.option ?? data.text ?? data.question ?? ""}`)} ${link(data.report_id)}`;
    case "report.filed": {
      const numbers = (data.preview.tiles ?? [])
        .slice(0, 4)
        .map((tile) => `${tile.label} ${tileWording(tile) ?? "–"}`);
      return `:page_facing_up: ${asSlackText([`${data.agent_name}: ${data.title}`, ...numbers].join(" · "))} ${link(data.id)}`;
    }
  }
}
