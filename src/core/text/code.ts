const FENCE_OR_SPAN =
  /^[ \t>]{0,12}(?:(?:[-*+]|\d{1,3}[.)]) )?(`{3,}(?=[^`\n]*$)|~{3,})|(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\2(?!`)/gm;
const CLOSING_FENCE = /^[ \t>]{0,12}(`{3,}|~{3,})[ \t]*\r?$/gm;

/** Markdown cut at the edges of its code fences and code spans: prose at even positions, code at odd ones. */
export function splitAtCode(markdown: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (;;) {
    FENCE_OR_SPAN.lastIndex = start;
    const code = FENCE_OR_SPAN.exec(markdown);
    if (!code) return [...pieces, markdown.slice(start)];
    const end = code[1] ? endOfFence(markdown, code[1], FENCE_OR_SPAN.lastIndex) : FENCE_OR_SPAN.lastIndex;
    pieces.push(markdown.slice(start, code.index), markdown.slice(code.index, end));
    start = end;
  }
}

function endOfFence(markdown: string, opening: string, from: number): number {
  CLOSING_FENCE.lastIndex = from;
  for (let line; (line = CLOSING_FENCE.exec(markdown));) {
    if (line[1]?.startsWith(opening)) return CLOSING_FENCE.lastIndex;
  }
  return markdown.length;
}

/** Closes a fence that is left open, which would take in whatever follows the text. */
export function withFenceClosed(markdown: string): string {
  const code = splitAtCode(`${markdown}\n`);
  const [, fence] = (code.at(-1) === "" && /^ {0,3}(`{3,}|~{3,})/.exec(code.at(-2) ?? "")) || [];
  return fence ? `${markdown}\n${fence}` : markdown;
}

export function changeOutsideCode(markdown: string, change: (prose: string) => string): string {
  return splitAtCode(markdown)
    .map((piece, at) => (at % 2 === 0 ? change(piece) : piece))
    .join("");
}

/** The markdown with a space in place of each piece of code. */
export function withoutCode(markdown: string): string {
  return splitAtCode(markdown)
    .filter((_, at) => at % 2 === 0)
    .join(" ");
}
