import { changeOutsideCode } from "./code";
import { hasMaths } from "./verbatim";

// Text that was encoded for JSON twice arrives with its escapes written out.

const ESCAPE_RUN = /(?:\\u[\da-fA-F]{4}){1,1000}/g;
/** A drive, a share, a folder, or any backslash that starts no JSON escape. */
const PATH = /(?<![\p{L}\d])[A-Za-z]:\\|^\W?\.{1,2}\\|^\W?[A-Z]{3,}\\u\d{4}|\\(?!u[\da-fA-F]{4}|[nrt"/])/u;
/** A string being assigned or passed, a statement's end, or an indented block. */
const SOURCE_LINE = /(?:=|\w\(|":) ?[a-z]?["'/]|[;{]\s?$|^(?: {4}|\t)(?! {0,12}(?:[-*+]|\d+\.) )/;
/** Decoded, these would be invisible or would reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;

/** Reads `\u00e9` as "é", except in code and in paths. */
export function withUnicodeDecoded(text: string): string {
  if (!text.includes("\\u")) return text;
  return changeOutsideCode(text, (prose) =>
    prose.replace(/.+/g, (line) => (SOURCE_LINE.test(line) ? line : line.replace(/\S+/g, decodedWord))),
  );
}

function decodedWord(word: string): string {
  if (!word.includes("\\u") || PATH.test(word)) return word;
  return word.replace(ESCAPE_RUN, (run) => {
    const decoded = JSON.parse(`"${run}"`) as string;
    return UNPRINTABLE.test(decoded) ? run : decoded;
  });
}

const PATH_OR_COMMAND =
  /(?<![\p{L}\d])[A-Za-z]:\\(?!n[^a-z])|\\\\\w|\\(?!u[\da-fA-F]{4})[a-mo-qsu-zA-Z]|\b[A-Z]{3,}\\n[a-z]|\$\\n|\.\\n[a-z]/u;
const ANY_BREAK = /(`[^`]{1,200}`(?!`))|(?<! )(?:\\r)?\\n|(?:\\r)?\\n(?! )/g;
const SURE_BREAK = /(?:\\r)?\\n(?=\\[rn]|[-*#>|] |#|\d+\. |[A-Z][a-z]|$)/g;

/**
 * Reads `\n` as a line break, in text that has no real one. Beside a Windows path or a formula, it reads only
 * those that cannot be part of one.
 */
export function withLineBreaks(text: string): string {
  if (!text.includes("\\n") || text.trim().includes("\n")) return text;
  if (PATH_OR_COMMAND.test(text) || hasMaths(text)) return text.replace(SURE_BREAK, "\n");
  const broken = text.includes("```")
    ? text.replace(/(?:\\r)?\\n/g, "\n")
    : text.replace(ANY_BREAK, (_, code?: string) => code ?? "\n");
  if (broken === text) return text;
  return broken.replaceAll('\\"', '"').replaceAll("\\t", "\t").replaceAll("\\u001b[", "\u001b[");
}
