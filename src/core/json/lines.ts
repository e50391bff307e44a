/** Objects that come one a line, as the text of a list of them. Any other text is returned as it is. */
export function withLinesAsList(text: string): string {
  // Valid JSON never has a closing brace, a line break and an opening brace with no comma among them.
  const joined = text.replace(/\}(?:\r?\n){1,2}\{/g, "},\n{");
  return joined === text ? text : `[${joined}]`;
}
