import { clip } from "@/core/values/text";
import { oneLine, splitAtAddresses, ZERO_WIDTH_SPACE } from "./clean";
import { bodyOf, EMOJI, headlineOf } from "./lines";
import { type Markup, writeLines } from "./markup";
import type { Message } from "./message";

const MOST = { content: 2000, embeds: 10, description: 4096, inAllEmbeds: 6000 };
/** Escaping may double it, and Discord takes 256. */
const TITLE_LENGTH = 80;

/** An `@` is left as it is, since `allowed_mentions` keeps it from notifying anyone. */
function withoutMarks(text: string): string {
  return text.replace(/[\\*~`|<>[\]]|(?<![a-z\d])_|_(?![a-z\d])|(?<=^\s{0,40})[#-]/gi, "\\$&");
}

const DISCORD: Markup = {
  icons: EMOJI,
  marks: { bold: "**", italic: "*", struck: "~~" },
  // Angle brackets keep Discord from fetching an address to preview it.
  escape: (text) =>
    splitAtAddresses(text)
      .map((piece, at) => (at % 2 === 0 ? withoutMarks(piece) : `<${piece}>`))
      .join(""),
  link: (label, url) => `[${withoutMarks(label)}](<${url}>)`,
  codeBlock: (text) => `\`\`\`\n${text.replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`)}\n\`\`\``,
};

/** Headlines go in `content`, which a notification shows. The rest goes in embeds, which hold more. Null if it is too long. */
export function discordBody(messages: Message[]): object | null {
  const content = writeLines(messages.map(headlineOf), DISCORD);
  const embeds = messages
    .filter(({ parts }) => parts.length > 0)
    .slice(0, MOST.embeds)
    .map((message) => ({
      ...(messages.length > 1 && { title: withoutMarks(clip(oneLine(message.title), TITLE_LENGTH)) }),
      description: writeLines(bodyOf(message), DISCORD),
    }));

  const inAllEmbeds = embeds.reduce(
    (sum, each) => sum + (each.title ?? "").length + each.description.length,
    0,
  );
  const fits =
    content.length <= MOST.content &&
    inAllEmbeds <= MOST.inAllEmbeds &&
    embeds.every(({ description }) => description.length <= MOST.description);
  return fits ? { content, embeds, allowed_mentions: { parse: [] } } : null;
}
