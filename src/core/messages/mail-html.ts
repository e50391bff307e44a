import { clip } from "@/core/values/text";
import { oneLine } from "./clean";
import { COLOURS, element, layout, linkHtml, QUIET, textHtml } from "./html";
import { bodyOf } from "./lines";
import type { Link, Message, Tone } from "./message";
import { partHtml, TONE_COLOURS } from "./part-html";

export interface Footer {
  /** Why this person gets the mail. */
  reason: string;
  links: Link[];
}

const WIDTH = 640;
const TEXT = `font-size:15px;line-height:22px;color:${COLOURS.ink};word-break:break-word`;
const TONE_LABELS: Partial<Record<Tone, string>> = { error: "Error", warning: "Warning" };

/** A whole document, which loads nothing from anywhere. */
export function mailHtml(subject: string, messages: Message[], footer?: Footer): string {
  const card = `padding:24px 20px;border:1px solid ${COLOURS.line};${TEXT}`;
  const column = layout([
    element("td", card, contentHtml(messages), 'bgcolor="#ffffff" align="left"'),
    element("td", `padding:14px 20px;line-height:20px;${QUIET}`, footerHtml(footer), 'align="left"'),
  ]);
  // Outlook knows no `max-width`, and only Outlook reads these comments.
  const centred = [
    `<!--[if mso]><table role="presentation" width="${WIDTH}" align="center"><tr><td><![endif]-->`,
    element("div", `max-width:${WIDTH}px;margin:0 auto`, column),
    "<!--[if mso]></td></tr></table><![endif]-->",
  ];
  return [
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width,initial-scale=1">',
    `<title>${textHtml(subject)}</title></head>`,
    `<body style="margin:0" bgcolor="${COLOURS.canvas}">`,
    element("div", "display:none", textHtml(inboxPreview(messages))),
    layout([element("td", "padding:16px 8px", centred.join("\n"), `bgcolor="${COLOURS.canvas}"`)]),
    "</body></html>",
  ].join("\n");
}

/** What an inbox shows after the subject. Without it, that would be the title again. */
function inboxPreview(messages: Message[]): string {
  const lines = messages.flatMap(({ parts }) => bodyOf({ parts: parts.slice(0, 3) }));
  const said = lines.filter(({ kind }) => kind !== "heading").slice(0, 4);
  const texts = said.map(({ spans }) => spans.map(({ text, page }) => (page ? "" : text)).join(""));
  return clip(oneLine(texts.join(" · ")), 140);
}

function contentHtml(messages: Message[]): string {
  const [first] = messages;
  if (first && messages.length === 1) return messageHtml(first);
  const brief = messages.filter(({ parts }) => parts.length === 0);
  const sections = messages.filter(({ parts }) => parts.length > 0).map(messageHtml);
  if (brief.length > 0) sections.unshift(partHtml({ kind: "headlines", items: brief }));
  return sections.join(`<hr style="margin:24px 0;border:0;border-top:1px solid ${COLOURS.line}">`);
}

function messageHtml({ tone, label = TONE_LABELS[tone], title, about, parts, link, note }: Message): string {
  const labelStyle = `margin:0 0 4px;font-size:13px;font-weight:bold;color:${TONE_COLOURS[tone]}`;
  const titleStyle = `margin:0 0 ${about ? 4 : 16}px;font-size:20px;line-height:27px`;
  return [
    label && element("p", labelStyle, textHtml(oneLine(label))),
    element("h1", titleStyle, textHtml(oneLine(title)), 'dir="auto"'),
    about && element("p", `margin:0 0 18px;${QUIET}`, textHtml(oneLine(about))),
    ...parts.map(partHtml),
    link && buttonHtml(link),
    note && element("p", `margin:16px 0 0;${QUIET}`, textHtml(note)),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Outlook pads and colours a cell, but not a link. */
function buttonHtml({ label, url }: Link): string {
  const link = linkHtml(textHtml(label), url, "color:#ffffff;font-weight:bold;text-decoration:none");
  const cell = element("td", "padding:10px 18px;border-radius:6px", link, `bgcolor="${COLOURS.accent}"`);
  return layout([cell], "margin:18px 0 0", 'border="0"');
}

function footerHtml(footer?: Footer): string {
  if (!footer) return "Sent by Debrief.";
  const links = footer.links.map(({ label, url }) =>
    linkHtml(textHtml(label), url, `color:${COLOURS.faint}`),
  );
  return `${textHtml(footer.reason)}<br>${links.join(" · ")}`;
}
