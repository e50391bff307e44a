import { jsonBytes } from "@/core/view/json-size";
import { ZERO_WIDTH_SPACE } from "./clean";
import { bodyOf, EMOJI, headlineOf, type Line } from "./lines";
import type { Message, Span } from "./message";

/** Teams refuses a message of about 28 KB, and a workflow adds a little of its own. */
const MOST_BYTES = 24_000;

const STYLES: Record<NonNullable<Span["style"]>, object> = {
  bold: { weight: "Bolder" },
  italic: { italic: true },
  struck: { strikethrough: true },
  code: { fontType: "Monospace" },
  quiet: { isSubtle: true },
};

/** An Adaptive Card, as a Teams workflow takes it. Null if it is too long. */
export function teamsBody(messages: Message[]): object | null {
  const sole = messages.length === 1 ? messages[0] : undefined;
  const body = messages.flatMap((message, at) => [
    {
      ...blockOf({ ...headlineOf(sole ? { ...sole, link: undefined } : message), startsPart: true }),
      separator: at > 0,
    },
    ...bodyOf(message).flatMap(splitCode).map(blockOf),
  ]);
  const card = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.4",
    msteams: { width: "Full" },
    body,
    actions: sole?.link ? [{ type: "Action.OpenUrl", title: sole.link.label, url: sole.link.url }] : [],
  };
  const attachment = {
    contentType: "application/vnd.microsoft.card.adaptive",
    contentUrl: null,
    content: card,
  };
  const message = { type: "message", attachments: [attachment] };
  return jsonBytes(message) > MOST_BYTES ? null : message;
}

/** Not every Teams client keeps a line break inside a run of text. */
function splitCode(line: Line): Line[] {
  if (line.kind !== "code") return [line];
  return (line.spans[0]?.text ?? "")
    .split("\n")
    .map((text, at) => ({ spans: [{ text, style: "code" }], startsPart: line.startsPart && at === 0 }));
}

/** A `TextBlock` would read its text as Markdown. A `RichTextBlock` does not. */
function blockOf({ kind, tone, spans, startsPart }: Line): object {
  const opening = kind === "quote" ? "│" : tone && EMOJI[tone];
  const runs = [...(opening ? [{ text: `${opening} ` }] : []), ...spans].filter(({ text }) => text !== "");
  return {
    type: "RichTextBlock",
    spacing: startsPart ? "Medium" : "None",
    inlines: (runs.length > 0 ? runs : [{ text: " " }]).map(runOf),
  };
}

function runOf({ text, style, page, address }: Span): object {
  const url = page ?? address;
  return {
    type: "TextRun",
    // A card reads `{{DATE(…)}}` as a function, and Teams reads `<at>` as a mention.
    text: text.replace(/\{(?=\{)|<(?=\/?at\b)/gi, `$&${ZERO_WIDTH_SPACE}`),
    ...(style && STYLES[style]),
    ...(url && { color: "Accent", selectAction: { type: "Action.OpenUrl", url } }),
  };
}
