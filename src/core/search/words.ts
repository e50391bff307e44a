import { isAscii, UNSPACED } from "./fold";
import { withoutZeroCents } from "./query";

// The index keeps no positions and matches every query term as a prefix. So where order matters (Chinese
// characters, the parts of an address or a decimal), each part is stored joined to the one after it.

const MAX_TERM_LENGTH = 64;

/** "The", alone or after "and", "with", "like", "so" or "for": Arabic writes it as part of the noun. */
export const ARABIC_ARTICLE = "(?:[وبكف]?ال|و?لل)";

// Repeats are bounded, because each one takes room on the regular expression engine's stack.
const UNSPACED_RUN = new RegExp(`${UNSPACED}{1,4096}`, "gu");
const ASCII_WORD = /[a-z0-9]+(?:[.@][a-z0-9]+){0,32}/g;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,4096}(?:[.@][\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,4096}){0,32}/gu;
const LEADING_ARTICLE = new RegExp(`^${ARABIC_ARTICLE}(?=\\p{L}{2})`, "u");
const GROUPED_NUMBER = /\b\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?\b/g;

/** The terms of a search's folded words. */
export function termsOfWords(folded: string): string[] {
  return [...termsOf(withoutZeroCents(folded).replace(GROUPED_NUMBER, ungroup), "query")];
}

/** The terms of folded text. The index stores a few more than a query asks for. */
export function termsOf(folded: string, use: "index" | "query"): Set<string> {
  const terms = new Set<string>();
  const add = (term: string): void => {
    terms.add(term.length > MAX_TERM_LENGTH ? shorten(term) : term);
  };
  const addWord = (word: string): void => {
    if (!word.includes(".") && !word.includes("@")) return add(word);
    const parts = word.split(/([.@])/);
    for (let at = 0; at + 2 < parts.length; at += 2) {
      // A mailbox keeps its whole domain, or two people's addresses would add up to a third.
      add(parts.slice(at, parts[at + 1] === "@" ? undefined : at + 3).join(""));
    }
    if (use === "index") add(parts.at(-1) ?? word);
  };
  const addRun = (run: string): string => {
    let previous = "";
    for (const character of run) {
      if (previous) add(previous + character);
      previous = character;
    }
    if (use === "index" || previous === run) add(previous);
    return " ";
  };

  if (isAscii(folded)) {
    for (const word of folded.match(ASCII_WORD) ?? []) addWord(word);
  } else {
    for (const word of folded.replace(UNSPACED_RUN, addRun).match(WORD) ?? []) {
      const noun = word.charCodeAt(0) < 0x600 ? word : word.replace(LEADING_ARTICLE, "");
      addWord(noun);
      if (use === "index" && noun !== word) addWord(word);
    }
  }
  for (const number of folded.match(GROUPED_NUMBER) ?? []) addWord(ungroup(number));
  return terms;
}

function ungroup(number: string): string {
  return number.replaceAll(",", "");
}

/** Cuts a term, leaving neither a joiner nor half of a character at its end. */
function shorten(term: string): string {
  return term.slice(0, MAX_TERM_LENGTH).replace(/[.@\ud800-\udbff]$/, "");
}
