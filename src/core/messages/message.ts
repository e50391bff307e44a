import { countOf } from "@/core/values/format";

// What Debrief says outside its pages. A message is plain JSON, and all of its text is literal: each renderer
// escapes it for its own service.

export type Tone = "error" | "warning" | "question" | "ok" | "dismissed" | "report" | "reply" | "plain";

/** A link to one of Debrief's own pages. */
export interface Link {
  label: string;
  url: string;
}

export interface Span {
  text: string;
  style?: "bold" | "italic" | "struck" | "code" | "quiet";
  /** One of Debrief's own pages. */
  page?: string;
  /** An address that an agent wrote. `text` is then that address or its host, so that it cannot be disguised. */
  address?: string;
}

export interface Headline {
  tone: Tone;
  /** A word or two ahead of the title, such as "Resolved". */
  label?: string;
  title: string;
  /** Where it comes from, said quietly after the title. */
  about?: string;
  link?: Link;
}

export interface ListItem {
  marker: string;
  depth: number;
  spans: Span[];
}

export interface Figure {
  label: string;
  value: string;
  note?: string;
}

export type Part =
  | { kind: "heading"; text: string }
  | { kind: "paragraph"; spans: Span[]; isQuote?: boolean }
  | { kind: "code"; text: string }
  | { kind: "list"; items: ListItem[] }
  | { kind: "numbers"; items: Figure[] }
  | { kind: "table"; columns: { label: string; isNumeric: boolean }[]; items: string[][] }
  | { kind: "headlines"; items: Headline[] };
export type PartOf<Kind extends Part["kind"]> = Extract<Part, { kind: Kind }>;

export interface Message extends Headline {
  /** A mail's subject, where the headline would make a poor one. */
  subject?: string;
  parts: Part[];
  /** It opens an attention item, and so is the last to be cut from a burst. */
  isAlert?: boolean;
  /** Small print, after the link. */
  note?: string;
}

/** A message's parts are at most this many characters of JSON. A mail, which holds the most, holds a little less. */
export const MOST_CONTENT = 80_000;

export function paragraph(text: string, style?: Span["style"]): Part {
  return { kind: "paragraph", spans: [{ text, ...(style && { style }) }] };
}

/** What a person wrote. */
export function quotation(text: string): Part {
  return { kind: "paragraph", spans: [{ text }], isQuote: true };
}

/** A part that holds the first of `total` items, and a line that counts the others. */
export function withRest(part: Extract<Part, { items: unknown }>, total: number, noun: string): Part[] {
  if (total === 0) return [paragraph("None.", "quiet")];
  const more = total - part.items.length;
  if (more === 0) return [part];
  return [part, paragraph(`…and ${countOf(more, `more ${noun}`)}`, "quiet")];
}

/** Ends content that is not all there. */
export const CUT_SHORT = paragraph("The rest is in Debrief.", "quiet");

export function isUrgent({ tone }: Headline): boolean {
  return tone === "error" || tone === "warning" || tone === "question";
}
