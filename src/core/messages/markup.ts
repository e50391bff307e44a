import type { Line } from "./lines";
import type { Span, Tone } from "./message";

/** How a service that takes marked-up text writes each thing. */
export interface Markup {
  icons: Record<Tone, string>;
  /** What goes on both sides of a span of each style. */
  marks: Partial<Record<NonNullable<Span["style"]>, string>>;
  /** Makes words literal. */
  escape(text: string): string;
  link(label: string, url: string): string;
  codeBlock(text: string): string;
}

export function writeLines(lines: Line[], markup: Markup): string {
  return lines
    .map((line, at) => (line.startsPart && at > 0 ? "\n" : "") + writeLine(line, markup))
    .join("\n");
}

function writeLine({ kind, tone, spans }: Line, markup: Markup): string {
  if (kind === "code") return markup.codeBlock(spans.map(({ text }) => text).join(""));
  const opening = kind === "quote" ? ">" : tone && markup.icons[tone];
  const text = joinAlike(spans, markup)
    .map((span) => writeSpan(span, markup))
    .join("");
  return opening ? `${opening} ${text}` : text;
}

/** Neighbours that look the same are escaped as one, so that no markup can be assembled from two halves. */
function joinAlike(spans: Span[], { marks }: Markup): Span[] {
  const joined: Span[] = [];
  for (const { address, page, ...span } of spans) {
    const text = address ?? span.text;
    const style = span.style && marks[span.style] && !address ? span.style : undefined;
    const last = joined.at(-1);
    if (last && !last.page && !page && last.style === style) last.text += text;
    else joined.push({ text, style, page });
  }
  return joined;
}

function writeSpan({ text, style, page }: Span, markup: Markup): string {
  if (page) return markup.link(text, page);
  const mark = style && markup.marks[style];
  const words = text.trim();
  if (!mark || !words) return markup.escape(text);
  // A mark counts only where it touches a word.
  return text.replace(words, () => mark + markup.escape(words) + mark);
}
