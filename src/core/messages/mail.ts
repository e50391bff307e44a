import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import { oneLine, ZERO_WIDTH_SPACE } from "./clean";
import { fit } from "./fit";
import { bodyOf, headlineOf, type Line } from "./lines";
import { type Footer, mailHtml } from "./mail-html";
import { isUrgent, type Link, type Message, MOST_CONTENT } from "./message";
import { plainText } from "./plain-text";

export interface Mail {
  subject: string;
  text: string;
  html: string;
}

/** Gmail clips a message near 100 KB, and encoding it for SMTP can add a third. */
const MOST_HTML_BYTES = 72_000;
const MESSAGES_A_MAIL = 50;
const SUBJECT_LENGTH = 160;

/** One mail for a message, or for a burst of them. */
export function renderMail(
  burst: Message[],
  { publicUrl, footer }: { publicUrl: string; footer?: Footer },
): Mail {
  const subject = subjectOf(burst);
  const htmlOf = (messages: Message[]): string => mailHtml(subject, messages, footer);
  const fits = (messages: Message[]): boolean =>
    new TextEncoder().encode(htmlOf(messages)).length <= MOST_HTML_BYTES;
  const shown = fit(burst, { publicUrl, most: MESSAGES_A_MAIL, mostContent: MOST_CONTENT, fits });
  return { subject, text: textOf(shown, footer), html: htmlOf(shown) };
}

function subjectOf(burst: Message[]): string {
  const first = burst.find(isUrgent) ?? burst[0];
  if (!first) return "Debrief";
  const headline = plainText([{ spans: headlineOf({ ...first, link: undefined }).spans }]);
  const more = burst.length > 1 ? ` (and ${formatNumber(burst.length - 1)} more)` : "";
  // A mail program would decode `=?UTF-8?B?…?=` into other words, line breaks included.
  const words = oneLine(first.subject ?? headline).replaceAll("=?", `=${ZERO_WIDTH_SPACE}?`);
  return clip(words, SUBJECT_LENGTH) + more;
}

function textOf(messages: Message[], footer?: Footer): string {
  const linkLine = ({ label, url }: Link): Line => ({ spans: [{ text: `${label}: ${url}` }] });
  const sections = messages.map(({ link, note, ...message }) => {
    const lines = [
      headlineOf(message),
      ...bodyOf(message),
      ...(link ? [{ ...linkLine(link), startsPart: true }] : []),
      ...bodyOf({ parts: [], note }),
    ];
    return plainText(lines);
  });
  const signature = footer && `-- \n${footer.reason}\n${plainText(footer.links.map(linkLine))}`;
  return `${[sections.join("\n\n\n"), signature].filter(Boolean).join("\n\n")}\n`;
}
