import type { Item, Resolution } from "@/core/attention/item";
import { findingOf } from "@/core/attention/sentences";
import { clip } from "@/core/values/text";
import { oneLine } from "./clean";
import { type Headline, type Message, paragraph, type Part, quotation } from "./message";
import { describeMoment } from "./times";

const CLOSINGS: Record<Resolution, Pick<Headline, "tone" | "label">> = {
  recovered: { tone: "ok", label: "Resolved" },
  replaced: { tone: "dismissed", label: "Replaced by a newer alert" },
  dismissed: { tone: "dismissed", label: "Dismissed" },
  answered: { tone: "ok", label: "Answered" },
  declined: { tone: "dismissed", label: "Declined" },
  expired: { tone: "dismissed", label: "Expired with no answer" },
  withdrawn: { tone: "dismissed", label: "Withdrawn" },
  deleted: { tone: "dismissed", label: "Deleted" },
};

/** An item's message, cut where it turns from the finding to the series. */
function wordsOf(item: Item): Pick<Headline, "title" | "about"> {
  const turn = item.message.indexOf(" — ", findingOf(item).length);
  return turn < 0
    ? { title: item.message }
    : { title: item.message.slice(0, turn), about: item.message.slice(turn + 3) };
}

/** An item while it is open. */
export function itemHeadline(item: Item, publicUrl: string): Headline {
  const url =
    publicUrl + (item.report_id && item.kind !== "late" ? `/reports/${item.report_id}` : "/attention");
  if (item.kind !== "question")
    return { tone: item.severity, ...wordsOf(item), link: { label: "Open", url } };
  return { tone: "question", label: "Question", ...wordsOf(item), link: { label: "Answer", url } };
}

export function openingMessage(item: Item, publicUrl: string): Message {
  const headline = itemHeadline(item, publicUrl);
  if (!item.question) return { ...headline, isAlert: true, parts: [] };

  // The choices are words, not links: mail scanners follow every link, and would answer.
  const { text, options, answer_by } = item.question;
  const parts: Part[] = [];
  if (!oneLine(headline.title).startsWith(oneLine(text)) || text.length > 200) parts.push(paragraph(text));
  if (options.length > 0)
    parts.push({
      kind: "list",
      items: options.map((option) => ({ marker: "○", depth: 0, spans: [{ text: option }] })),
    });
  if (answer_by) parts.push(paragraph(`Answer by ${describeMoment(answer_by)}.`, "quiet"));
  return { ...headline, title: clip(headline.title, 200), isAlert: true, parts };
}

export function closingHeadline(item: Item): Headline {
  const { question, resolution, dismissed_by } = item;
  const { tone, label } = CLOSINGS[resolution ?? "dismissed"];
  const { title, about } = wordsOf(item);
  const by = question?.by_name || question?.by || dismissed_by;
  return {
    tone,
    label: by ? `${label} by ${by}` : label,
    title: question?.option ? `${clip(title, 200)} → ${question.option}` : title,
    about,
  };
}

export function closingMessage(item: Item): Message {
  const comment = item.question?.comment;
  return { ...closingHeadline(item), parts: comment ? [quotation(comment)] : [] };
}
