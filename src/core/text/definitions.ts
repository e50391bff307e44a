import { clip } from "@/core/values/text";
import { splitAtCode } from "./code";

// Markdown defines its footnotes (`[^1]: …`) and reference links (`[name]: https://…`) apart from their use.

/** In a part of a long text, the definitions above this one are copies from other parts. It renders as nothing. */
export const END_OF_COPIES = "end-of-copied-definitions";
const END_LINE = `[${END_OF_COPIES}]: #\n\n`;

/** A footnote goes on over the lines that follow it directly, and over indented paragraphs. */
const DEFINITION =
  /^ {0,3}\[(?:(\^[^\s[\]]{1,100})\]:.*(?:\r?\n(?![#>|[\r\n]|[-*+] |```|~~~).+|(?:\r?\n){2} {4}.+){0,50}|([^[\]\n]{1,200})\]:[ \t]{0,8}(?:\r?\n[ \t]{0,8})?(?:<[^<>\n]{1,2000}>|\S{1,2000})(?:[ \t]{1,8}["'(].{0,500}["')])?[ \t]{0,8}$)/gm;
const LABEL = /\[([^[\]\n]{1,200})\]/g;

const LONGEST_COPY = 2600;
const MOST_COPIED = 24_000;

const normalised = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();

/** Each definition as it was written, by its label. The first of a label wins. */
export function definitionsIn(markdown: string): Map<string, string> {
  const definitions = new Map<string, string>();
  if (!markdown.includes("]:")) return definitions;
  const outsideFences = splitAtCode(markdown)
    .filter((piece, at) => at % 2 === 0 || !piece.includes("\n"))
    .join("");
  for (const [source, note, link = ""] of outsideFences.matchAll(DEFINITION)) {
    const label = normalised(note ?? link);
    if (!definitions.has(label)) definitions.set(label, source);
  }
  return definitions;
}

export function withoutDefinitions(markdown: string): string {
  return markdown.replace(DEFINITION, "");
}

/** The labels that the text may refer to. `[1, 3]` refers to two. */
export function labelsIn(markdown: string): Set<string> {
  const labels = new Set<string>();
  for (const [, label = ""] of markdown.matchAll(LABEL)) {
    for (const each of /^[\d,;– -]+$/.test(label) ? label.split(/\D+/) : [normalised(label)])
      labels.add(each);
  }
  return labels;
}

/** A part of a long text, after copies of the definitions that it needs in order to render alone. */
export function withDefinitions(part: string, definitions: Map<string, string>): string {
  if (definitions.size === 0) return part;
  const own = definitionsIn(part);
  const labels = labelsIn(part);
  let copies = "";
  for (const label of labels) {
    const definition = definitions.get(label);
    if (definition === undefined || copies.length > MOST_COPIED) continue;
    const copy = clip(definition, LONGEST_COPY);
    if (own.get(label) !== definition) copies += `${copy}\n\n`;
    // A footnote may itself hold a reference link. The loop goes on to labels that are added here.
    for (const inner of labelsIn(copy)) labels.add(inner);
  }
  return copies === "" ? part : copies + END_LINE + part;
}

/** A part's own text. */
export function withoutCopies(part: string): string {
  return part.split(END_LINE).at(-1) ?? part;
}
