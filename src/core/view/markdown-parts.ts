import { definitionsIn, withDefinitions } from "@/core/text/definitions";
import { piecesOf } from "@/core/values/text";

/** A part ends at the first paragraph break past `USUAL`, and wherever it can at `LONGEST`. */
const USUAL = 8000;
const LONGEST = 12_000;
const LONGEST_REPEAT = 2000;

const FENCE = /^ {0,6}(`{3,40}|~{3,40})([^`]*)$/;
const TABLE_RULE = /^[ :|-]+\r?\n?$/;

/** Cuts long markdown into parts that each render alone, with the footnotes and reference links that they use. */
export function markdownParts(text: string): string[] {
  if (text.length <= LONGEST) return [text];
  const definitions = definitionsIn(text);
  return cut(text).map((part) => withDefinitions(part, definitions));
}

/** A cut fence is closed and reopened, and a cut table repeats its header. */
function cut(text: string): string[] {
  const parts: string[] = [];
  let part = "";
  let previous = "";
  let fence: { marks: string; opening: string } | null = null;
  let tableHeader = "";

  for (const line of linesOf(text)) {
    const startsParagraph = !fence && previous.trim() === "" && /^\S/.test(line);
    if ((startsParagraph && part.length >= USUAL) || part.length + line.length > LONGEST) {
      parts.push(fence ? `${part}${part.endsWith("\n") ? "" : "\n"}${fence.marks}\n` : part);
      part = fence?.opening ?? (line.includes("|") ? tableHeader : "");
    }
    part += line;

    const [, marks, info = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence.marks) && info.trim() === "") fence = null;
    } else if (marks) fence = { marks, opening: `${marks}${info.trim().slice(0, 40)}\n` };
    else if (!line.includes("|")) tableHeader = "";
    else if (!tableHeader && TABLE_RULE.test(line) && previous.length + line.length <= LONGEST_REPEAT)
      tableHeader = previous + line;
    previous = line;
  }
  return [...parts, part];
}

/** Lines with their line breaks. One too long for a part comes in pieces. */
function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/).flatMap((line) => (line.length > USUAL ? piecesOf(line, USUAL) : line));
}
