import { ZERO_WIDTH_SPACE } from "./clean";
import { bodyOf, headlineOf } from "./lines";
import { type Markup, writeLines } from "./markup";
import type { Message } from "./message";
import { richTextOf } from "./slack-rich-text";

/** Slack splits a longer message in two, even inside a link or a code block. */
const MOST_CHARACTERS = 4000;
/** Slack refuses blocks of about 13,000 characters. */
const MOST_IN_BLOCKS = 12_000;

/**
 * Slack reads mentions and links only between angle brackets. Chat servers that copy its webhooks
 * also read a bare `@channel` and Markdown's links, so those are broken too.
 */
function withoutLinks(text: string): string {
  return text
    .replace(/(?<![a-z0-9])@/gi, `@${ZERO_WIDTH_SPACE}`)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

const SLACK: Markup = {
  icons: {
    error: ":red_circle:",
    warning: ":warning:",
    question: ":question:",
    ok: ":white_check_mark:",
    dismissed: ":no_bell:",
    report: ":page_facing_up:",
    reply: ":speech_balloon:",
    plain: "",
  },
  marks: { bold: "*", italic: "_", struck: "~" },
  escape: withoutLinks,
  link: (label, url) => `<${url}|${withoutLinks(label)}>`,
  codeBlock: (text) => `\`\`\`\n${withoutLinks(text).replaceAll("`", `\`${ZERO_WIDTH_SPACE}`)}\n\`\`\``,
};

/**
 * Slack shows `blocks`, and puts `text` in notifications. Chat servers that copy its webhooks show `text` instead.
 * Null if it is too long.
 */
export function slackBody(messages: Message[]): object | null {
  const lines = messages.flatMap((message, at) => [
    { ...headlineOf(message), startsPart: Boolean(messages[at - 1]?.parts.length) },
    ...bodyOf(message).map((line, index) => (index === 0 ? { ...line, startsPart: false } : line)),
  ]);
  const text = writeLines(lines, SLACK);
  if (text.length > MOST_CHARACTERS) return null;
  const blocks = [richTextOf(lines)];
  if (JSON.stringify(blocks).length > MOST_IN_BLOCKS) return null;
  return { text, blocks, unfurl_links: false, unfurl_media: false };
}
