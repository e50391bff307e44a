import escapeHtml from "escape-html";
import { printable } from "./clean";
import type { Span } from "./message";

// Desktop Outlook lays mail out with Word, and Gmail drops style sheets for some accounts. So layout is by tables, and
// every style is inline.

/** The pages' light palette. */
export const COLOURS = {
  canvas: "#f3f3f5",
  line: "#e8e8ec",
  ink: "#1a1b20",
  faint: "#686a75",
  accent: "#4a4fd0",
  ok: "#14743f",
  warning: "#b86e00",
  danger: "#bb2430",
};
/** Outlook falls back to Times when it lacks the first font, and in a table that names none. */
export const FONT = "font-family:'Segoe UI',-apple-system,Roboto,Helvetica,Arial,sans-serif";
export const MONOSPACE = "font-family:Menlo,Consolas,monospace;font-size:13px";
export const QUIET = `font-size:13px;color:${COLOURS.faint}`;

/** `content` must be HTML already. */
export function element(name: string, style: string, content: string, attributes = ""): string {
  return `<${name}${attributes && ` ${attributes}`}${style && ` style="${style}"`}>${content}</${name}>`;
}

/** A table that only arranges things, from the HTML of each row's cells. */
export function layout(rows: string[], style = "", attributes = 'width="100%"'): string {
  const content = rows.map((cells) => `<tr>${cells}</tr>`).join("\n");
  return element(
    "table",
    `${FONT};${style}`,
    content,
    `role="presentation" cellpadding="0" cellspacing="0" ${attributes}`,
  );
}

export function textHtml(text: string): string {
  return escapeHtml(printable(text)).replaceAll("\n", "<br>");
}

export function linkHtml(content: string, url: string, style = `color:${COLOURS.accent}`): string {
  return element("a", style, content, `href="${escapeHtml(url)}"`);
}

const STYLES: Record<NonNullable<Span["style"]>, [name: string, style: string]> = {
  bold: ["strong", ""],
  italic: ["em", ""],
  struck: ["del", ""],
  code: ["code", MONOSPACE],
  quiet: ["span", QUIET],
};

export function spansHtml(spans: Span[]): string {
  return spans
    .map(({ text, style, page, address }) => {
      const words = style ? element(...STYLES[style], textHtml(text)) : textHtml(text);
      const url = page ?? address;
      return url ? linkHtml(words, url) : words;
    })
    .join("");
}
