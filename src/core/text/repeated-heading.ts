const OPENING_HEADING = /^\s{0,8}#{1,6}[ \t]([^\n]{1,400})\n[\r\n]*(?=\S)/;

const wordsOf = (heading: string): string =>
  heading
    .replace(/[\s*_#:]+/g, " ")
    .trim()
    .toLowerCase();

/** Whether two headings differ only in case, emphasis or a colon. */
export function isSameHeading(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && wordsOf(a) === wordsOf(b);
}

/** Markdown without its opening heading, if that only repeats the one that it is shown under. */
export function withoutRepeatedHeading(markdown: string, above: string | null): string {
  const [line = "", heading = null] = OPENING_HEADING.exec(markdown) ?? [];
  return isSameHeading(heading, above) ? markdown.slice(line.length) : markdown;
}
