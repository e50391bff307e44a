import { fold, UNSPACED } from "./fold";
import { literalPattern, readQuery } from "./query";
import { ARABIC_ARTICLE, termsOfWords } from "./words";

export interface Match {
  start: number;
  end: number;
}

const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");

/** One pattern for each word, quotation and date of a search, to run over folded text. Its first group is the match. */
export function patternsOf(search: string): RegExp[] {
  const { words, phrases } = readQuery(search);
  return [...termsOfWords(words).map(patternOf), ...phrases];
}

function patternOf(term: string): RegExp {
  const literal = literalPattern(term);
  const wordStart = `(?<=(?:^|[^\\p{L}\\p{N}]|${UNSPACED})${ARABIC_ARTICLE}?)`;
  // The look-ahead lets the engine skip to the literal before it tries the costlier look-behind.
  return new RegExp(STARTS_UNSPACED.test(term) ? `(?=(${literal}))` : `(?=(${literal}))${wordStart}`, "gu");
}

/** Where the patterns match, in order and merged. Folding changes lengths, so each character remembers its place. */
export function matchesIn(text: string, patterns: RegExp[]): Match[] {
  let folded = "";
  const places: Match[] = [];
  for (const { 0: character, index } of text.matchAll(/[^][\p{M}\uff9e\uff9f]*/gu)) {
    folded += fold(character);
    while (places.length < folded.length) places.push({ start: index, end: index + character.length });
  }

  const found = patterns
    .flatMap((pattern) => [...folded.matchAll(pattern)])
    .map(({ index, 1: term = "" }) => ({
      start: places[index]?.start ?? 0,
      end: places[index + term.length - 1]?.end ?? 0,
    }))
    .sort((a, b) => a.start - b.start);

  const merged: Match[] = [];
  for (const match of found) {
    const last = merged.at(-1);
    if (last && match.start <= last.end) last.end = Math.max(last.end, match.end);
    else merged.push(match);
  }
  return merged;
}
