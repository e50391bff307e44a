import { withoutTerminalCodes } from "@/core/text/terminal";

export const ZERO_WIDTH_SPACE = "\u200b";

/** A longer web address stays text. */
export const LONGEST_ADDRESS = 2000;

/** Control characters, and those that reverse the direction of whatever follows them. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text whose only line break is `\n`, with nothing that a terminal or a mail program would act on. */
export function printable(text: string): string {
  return withoutTerminalCodes(text)
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(UNPRINTABLE, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** Words and web addresses in turn, so that the addresses are at the odd places. */
export function splitAtAddresses(text: string): string[] {
  return text.split(/(https?:\/\/[^\s<>|*`"\\[\]()]*[^\s<>|*`"\\[\]().,;:!?_~'])/);
}
