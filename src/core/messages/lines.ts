import { oneLine, printable } from "./clean";
import type { Headline, Message, Part, PartOf, Span, Tone } from "./message";

/** A line of a message, for services that have no tables or columns. */
export interface Line {
  spans: Span[];
  /** Set on a headline. */
  tone?: Tone;
  kind?: "heading" | "quote" | "code";
  /** A space belongs above it. */
  startsPart?: boolean;
}

/** For services that take Unicode's emoji. */
export const EMOJI: Record<Tone, string> = {
  error: "🔴",
  warning: "⚠️",
  question: "❓",
  ok: "✅",
  dismissed: "🔕",
  report: "📄",
  reply: "💬",
  plain: "",
};

export function headlineOf({ tone, label, title, about, link }: Headline): Line {
  const spans: Span[] = [{ text: oneLine(title) }];
  if (label) spans.unshift({ text: `${oneLine(label)}:`, style: "bold" }, { text: " " });
  if (about) spans.push({ text: ` — ${oneLine(about)}`, style: "quiet" });
  if (link) spans.push({ text: " " }, { text: link.label, page: link.url });
  return { tone, spans };
}

/** All of a message but its headline. */
export function bodyOf({ parts, note }: Pick<Message, "parts" | "note">): Line[] {
  const lines = parts.flatMap((part, at) => {
    const startsPart = parts[at - 1]?.kind !== "heading";
    return linesOf(part).map((line, index) => (index === 0 ? { ...line, startsPart } : line));
  });
  return note ? [...lines, { spans: [{ text: oneLine(note), style: "quiet" }], startsPart: true }] : lines;
}

function linesOf(part: Part): Line[] {
  switch (part.kind) {
    case "heading":
      return [{ kind: "heading", spans: [{ text: oneLine(part.text), style: "bold" }] }];
    case "paragraph":
      return splitLines(part.spans).map((spans) => ({ spans, ...(part.isQuote && { kind: "quote" }) }));
    case "code":
      return [{ kind: "code", spans: [{ text: printable(part.text) }] }];
    case "list":
      return part.items.flatMap(({ marker, depth, spans }) =>
        splitLines(spans).map((line, at) => ({
          spans: [{ text: `${"    ".repeat(depth)}${at === 0 ? marker : " "} ` }, ...line],
        })),
      );
    case "numbers":
      return part.items.map(({ label, value, note }) => ({
        spans: [
          { text: `${oneLine(label)}: ` },
          { text: oneLine(value), style: "bold" },
          ...(note ? [{ text: ` (${oneLine(note)})` }] : []),
        ],
      }));
    case "table":
      return part.items.map((row) => {
        const { name, details } = recordOf(part, row);
        const rest = details.length > 0 ? [{ text: " — " }, ...details] : [];
        return { spans: [{ text: "• " }, { text: name, style: "bold" }, ...rest] };
      });
    case "headlines":
      return part.items.map(headlineOf);
  }
}

/** A table's row with no columns to stand in: its first cell, and then each other cell under its label. */
export function recordOf({ columns }: PartOf<"table">, row: string[]): { name: string; details: Span[] } {
  const [name = "", ...others] = row.map(oneLine);
  const labelOf = (at: number): string => (columns[at]?.label ? `${oneLine(columns[at].label)}: ` : "");
  const details = others
    .map((cell, at) => ({ cell, label: labelOf(at + 1) }))
    .filter(({ cell }) => cell !== "")
    .flatMap(({ cell, label }, at): Span[] => [
      { text: (at > 0 ? " · " : "") + label, style: "quiet" },
      { text: cell },
    ]);
  return { name: (columns[0]?.isNumeric ? labelOf(0) : "") + name, details };
}

function splitLines(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    for (const [at, text] of printable(span.text).split("\n").entries()) {
      if (at > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...span, text });
    }
  }
  return lines;
}
