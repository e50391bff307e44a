/* eslint-disable no-control-regex -- a terminal's escape sequences are made of control characters. */

/** Colours and cursor moves; window titles and hyperlinks; character sets. */
const SEQUENCE = /\x1b(?:\[[\d;:?]{0,60}[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\([0B])/g;

export function hasTerminalCodes(text: string): boolean {
  return text.includes("\x1b");
}

export function withoutTerminalCodes(text: string): string {
  return hasTerminalCodes(text) ? text.replace(SEQUENCE, "") : text;
}

/** Drops every sequence but those that set a colour or a style. */
export function withColourCodesOnly(text: string): string {
  return text.replace(SEQUENCE, (sequence) => (sequence.endsWith("m") ? sequence : ""));
}
