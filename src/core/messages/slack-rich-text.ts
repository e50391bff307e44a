import { LONGEST_ADDRESS, splitAtAddresses } from "./clean";
import { EMOJI, type Line } from "./lines";
import type { Span } from "./message";

interface Element {
  type: "text" | "link";
  text: string;
  url?: string;
  style?: object;
}

const STYLES: Partial<Record<NonNullable<Span["style"]>, object>> = {
  bold: { bold: true },
  italic: { italic: true },
  struck: { strike: true },
  code: { code: true },
};
const SECTIONS: Partial<Record<NonNullable<Line["kind"]>, string>> = {
  quote: "rich_text_quote",
  code: "rich_text_preformatted",
};

/** A `rich_text` block. Its text is literal, whereas Slack's markup has no escape for `*`, `_` or `:emoji:`. */
export function richTextOf(lines: Line[]): object {
  const sections: { type: string; elements: Element[] }[] = [];
  for (const line of lines) {
    const type = (line.kind && SECTIONS[line.kind]) ?? "rich_text_section";
    const last = sections.at(-1);
    const lineBreak: Element = { type: "text", text: line.startsPart ? "\n\n" : "\n" };
    if (last?.type === type) last.elements.push(lineBreak, ...elementsOf(line));
    else sections.push({ type, elements: elementsOf(line) });
  }
  return {
    type: "rich_text",
    // Slack refuses the whole message for one empty section or text.
    elements: sections
      .map(({ type, elements }) => ({ type, elements: joinAlike(elements.filter(({ text }) => text)) }))
      .filter(({ elements }) => elements.length > 0),
  };
}

function elementsOf({ tone, spans }: Line): Element[] {
  const icon = tone && EMOJI[tone];
  return [...(icon ? [{ text: `${icon} ` }] : []), ...spans].flatMap(elementsOfSpan);
}

function elementsOfSpan({ text, style, page, address }: Span): Element[] {
  const url = page ?? address;
  if (url) return [{ type: "link", text, url }];
  return splitAtAddresses(text).map((piece, at) =>
    at % 2 === 1 && piece.length <= LONGEST_ADDRESS && URL.canParse(piece)
      ? { type: "link", text: piece, url: piece }
      : { type: "text", text: piece, style: style && STYLES[style] },
  );
}

function joinAlike(elements: Element[]): Element[] {
  const joined: Element[] = [];
  for (const element of elements) {
    const last = joined.at(-1);
    if (last && !last.url && !element.url && last.style === element.style) last.text += element.text;
    else joined.push(element);
  }
  return joined;
}
