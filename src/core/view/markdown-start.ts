import { withoutDefinitions } from "@/core/text/definitions";
import { withoutTerminalCodes } from "@/core/text/terminal";
import { replaceVerbatim } from "@/core/text/verbatim";
import { clip } from "@/core/values/text";
import { gridOfLists, type Grid } from "./shapes/grid";

const LONGEST_LINE = 2000;
const TABLE = /^[ \t]*\|.*\n[ \t]*\|[-|: \t]+\r?$(?:\n[ \t]*\|.*)*/gm;
const HEADINGS_ONLY = /^(?:\s|#{1,6} .*\n|\*\*[^*\n]+\*\*:?\n)*$/;

/** The first `length` characters of markdown, less its markup and its tables. */
export function plainStart(markdown: string, length: number): string {
  const start = withoutTerminalCodes(markdown.trimStart().slice(0, length)).replaceAll("\r", "");
  // In code, such as a diff, a sign or a star is no markup.
  if (start.startsWith("```")) return start.replace(/^```.*\n?/gm, "").trim();
  return plainText(withoutDefinitions(start).replace(TABLE, ""));
}

/** The start of a cell or a fact. Links and terminal codes go first, since half of one would show as its source. */
export function plainValue(text: string, length: number): string {
  const start = withoutTerminalCodes(text.slice(0, LONGEST_LINE));
  return clip(start.replace(/\[([^[\]\n]{1,200})\]\(https?:[^()\s]*\)/g, "$1"), length);
}

/** The first rows of the table that markdown opens with, under any headings, and how many rows it has. */
export function openingTable(markdown: string, rows: number): { grid: Grid; rowCount: number } | null {
  const start = markdown.slice(0, 400).indexOf("|");
  if (start < 0 || !HEADINGS_ONLY.test(markdown.slice(0, start).replaceAll("\r", ""))) return null;

  const lines: string[] = [];
  let lineCount = 0;
  const row = /[ \t]*\|[^\n]*\n?/y;
  for (let from = (row.lastIndex = start); row.test(markdown); from = row.lastIndex) {
    if (lineCount++ < rows + 2) lines.push(markdown.slice(from, row.lastIndex));
  }
  const [header = "", rule = "", ...body] = lines;
  if (!/^[-|:\s]+$/.test(rule)) return null;
  const headings = cellsOf(header).map((key) => ({ key }));
  return { grid: gridOfLists(body.map(cellsOf), headings), rowCount: lineCount - 2 };
}

function cellsOf(line: string): string[] {
  return line
    .slice(0, LONGEST_LINE)
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => withoutInlineMarkup(cell.replaceAll("\\|", "|")).trim());
}

function plainText(markdown: string): string {
  return withoutInlineMarkup(
    markdown
      .replace(/^[ \t]*(?:```.*|~~~.*|[-|:=*_ ]{3,})$/gm, "")
      .replace(/^[ \t]*(?:#{1,6} |> ?|[-*+] (?:\[[ xX]\] )?)/gm, ""),
  )
    .replace(/\n\s*/g, "\n")
    .trim();
}

/** Stands in for a star that multiplies, while the stars that are markup are removed. */
const KEPT_STAR = "\ufdd0";

function withoutInlineMarkup(text: string): string {
  const guarded = text.includes("*")
    ? replaceVerbatim(text, ({ source }) => source.replaceAll("*", KEPT_STAR))
    : text;
  return guarded
    .replace(/!?\[([^[\]\n]*)\](?:\([^()\n]*\)|\[[A-Za-z][^[\]\n]*\])|\[\^[^\s[\]]+\]/g, "$1")
    .replace(/\*\*|~~|`/g, "")
    .replace(/(?<![\w*])([*_])(?=\S)([^*_\n]+)\1(?![\w*])/g, "$2")
    .replaceAll(KEPT_STAR, "*");
}
