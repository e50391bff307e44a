import type { Json } from "@/core/json/value";
import { fold, isAscii, unescapeText } from "./fold";

// The index keeps no positions and matches every query term as a prefix. So where order matters (Chinese
// characters, the parts of an address or a decimal), each part is stored joined to the one after it.

const MAX_TERM_LENGTH = 64;
const MAX_QUERY_TERMS = 16;

/** Scripts in which spaces do not separate the words that people look for. */
export const UNSPACED =
  "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
/** "The", alone or after "and", "with", "like", "so" or "for": Arabic writes it as part of the noun. */
export const ARABIC_ARTICLE = "(?:[وبكف]?ال|و?لل)";

// Repeats are bounded, because each one takes room on the regular expression engine's stack.
const UNSPACED_RUN = new RegExp(`${UNSPACED}{1,4096}`, "gu");
const ASCII_WORD = /[a-z0-9]+(?:[.@][a-z0-9]+){0,32}/g;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,4096}(?:[.@][\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,4096}){0,32}/gu;
const LEADING_ARTICLE = new RegExp(`^${ARABIC_ARTICLE}(?=\\p{L}{2})`, "u");
const GROUPED_NUMBER = /\b\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?\b/g;

export interface SearchSource {
  title: string;
  subject: string | null;
  payload: Json;
}

/** The distinct terms under which a report is found. */
export function indexTerms({ title, subject, payload }: SearchSource): string[] {
  const texts = [title, subject ?? ""];
  collectTexts(payload, texts, new Set());
  return [...termsOf(fold(texts.join(" ")), "index")];
}

/** The terms that a report must all have, each as a prefix of one of its own, to match a query. */
export function queryTerms(text: string): string[] {
  return [...termsOf(fold(text).replace(GROUPED_NUMBER, ungroup), "query")].slice(0, MAX_QUERY_TERMS);
}

function collectTexts(value: Json, texts: string[], seenKeys: Set<string>): void {
  if (typeof value === "string") {
    texts.push(value);
    if (value.includes("\\")) texts.push(unescapeText(value));
  } else if (typeof value === "number") {
    texts.push(String(value));
  } else if (Array.isArray(value)) {
    for (const item of value) collectTexts(item, texts, seenKeys);
  } else if (typeof value === "object" && value !== null) {
    for (const key of Object.keys(value)) {
      if (!seenKeys.has(key)) texts.push(key);
      seenKeys.add(key);
      collectTexts(value[key] ?? null, texts, seenKeys);
    }
  }
}

function termsOf(folded: string, use: "index" | "query"): Set<string> {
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
