import { seriesName } from "@/core/catch-up/sections";
import type { Reply } from "@/core/replies/schemas";
import type { Summary } from "@/core/report/schemas";
import { clip } from "@/core/values/text";
import { tileWording } from "@/core/values/tile-text";
import type { WebhookEvent } from "@/core/webhooks/event";
import { closingMessage, openingMessage } from "./from-item";
import { type Link, type Message, type Part, quotation } from "./message";
import { describePeriod } from "./times";

export interface MessageContent {
  /** What changed since the report before it. Null for the first of a series. */
  changes: string | null;
  parts: Part[];
}

export function eventMessage(
  { type, data }: WebhookEvent,
  publicUrl: string,
  content?: MessageContent,
): Message {
  const linkTo = (id: string): Link => ({ label: "Open", url: `${publicUrl}/reports/${id}` });
  switch (type) {
    case "test":
      return { tone: "plain", title: data.message, parts: [] };
    case "attention.opened":
      return openingMessage(data, publicUrl);
    case "attention.closed":
      return closingMessage(data);
    case "reply.created":
      return {
        ...replyMessage(data),
        about: seriesName(data),
        link: data.kind === "deleted" ? undefined : linkTo(data.report_id),
      };
    case "report.filed":
      return { ...(content ? wholeReport(data, content) : reportLine(data)), link: linkTo(data.id) };
  }
}

/** All that is sent with content off: the title and four numbers. */
function reportLine({ agent_name, title, preview }: Summary): Message {
  const numbers = (preview.tiles ?? [])
    .slice(0, 4)
    .map((tile) => `${tile.label} ${tileWording(tile) ?? "–"}`);
  return { tone: "report", title: [`${agent_name}: ${title}`, ...numbers].join(" · "), parts: [] };
}

function wholeReport(report: Summary, { changes, parts }: MessageContent): Message {
  const { agent_name, title, status } = report;
  const changeLine: Part[] = changes
    ? [
        {
          kind: "paragraph",
          spans: [{ text: "Since the last report:", style: "bold" }, { text: ` ${changes}` }],
        },
      ]
    : [];
  return {
    tone: status === "ok" ? "report" : status,
    title,
    subject: `${agent_name}: ${title}${status === "ok" ? "" : ` (${status})`}`,
    about: [seriesName(report), describePeriod(report)].filter(Boolean).join(" · "),
    parts: [...changeLine, ...parts],
  };
}

const REPLIES: Record<Reply["kind"], string> = {
  answer: "Answered",
  note: "Note",
  declined: "Declined",
  expired: "Expired with no answer",
  deleted: "Deleted",
};

function replyMessage({ kind, question, option, text, row, by }: Reply): Message {
  const asked = clip(question ?? "A question whose report is gone", 200);
  const place = row ? `On “${clip(row, 200)}”` : "On the report";
  return {
    tone: "reply",
    label: REPLIES[kind] + (by ? ` by ${by}` : ""),
    title: kind === "note" ? place : [asked, option].filter(Boolean).join(" → "),
    parts: text ? [quotation(text)] : [],
  };
}
