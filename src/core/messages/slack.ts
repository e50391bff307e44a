import { escapeAroundAddresses, withoutMentions, ZERO_WIDTH_SPACE } from "./clean";
import { bodyOf, headlineOf } from "./lines";
import { type Markup, writeLines } from "./markup";
import type { Message } from "./message";

/** Slack splits a longer message in two, even inside a link or a code block. */
const MOST_CHARACTERS = 4000;
const SOFT_HYPHEN = "\u00ad";

/**
 * Slack reads mentions and links only between angle brackets. Chat servers that copy its webhooks
 * also read a bare `@channel` and Markdown's links, so those are broken too.
 */
function withoutLinks(text: string): string {
  return withoutMentions(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** Slack has no escape for its marks or its `:emoji:`, but ignores one that an invisible hyphen touches. */
function withoutMarks(text: string): string {
  return text.replace(
    /[*~`]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=[a-z][\w+-]{0,40}:)/gu,
    `${SOFT_HYPHEN}$&${SOFT_HYPHEN}`,
  );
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
  escape: (text) => withoutLinks(escapeAroundAddresses(text, withoutMarks, (address) => address)),
  link: (label, url) => `<${url}|${withoutLinks(label)}>`,
  codeBlock: (text) => `\`\`\`\n${withoutLinks(text).replaceAll("`", `\`${ZERO_WIDTH_SPACE}`)}\n\`\`\``,
};

/** Only `text` is used, since that is all that Mattermost and Rocket.Chat share with Slack. Null if it is too long. */
export function slackBody(messages: Message[]): object | null {
  const lines = messages.flatMap((message, at) => [
    { ...headlineOf(message), startsPart: Boolean(messages[at - 1]?.parts.length) },
    ...bodyOf(message).map((line, index) => (index === 0 ? { ...line, startsPart: false } : line)),
  ]);
  const text = writeLines(lines, SLACK);
  return text.length > MOST_CHARACTERS ? null : { text, unfurl_links: false, unfurl_media: false };
}
