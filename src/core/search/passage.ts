import { z } from "zod";
import type { Json } from "@/core/json/value";
import { fold, unescapeText } from "./fold";
import { ARABIC_ARTICLE, queryTerms, UNSPACED } from "./terms";

export const passageSchema = z
  .object({
    text: z.string(),
    matches: z.array(z.object({ start: z.number(), end: z.number() })).describe("UTF-16 offsets in `text`."),
  })
  .meta({ id: "Passage", description: "A short excerpt of the payload in which the search matched." });
export type Passage = z.infer<typeof passageSchema>;
type Match = Passage["matches"][number];

const PASSAGE_LENGTH = 180;
const LEAD_IN = 50;
const PIECE_LENGTH = 600;
const PIECE_OVERLAP = 100;
/** How far past the first match to look for a piece that holds more of the query. */
const PIECES_TO_COMPARE = 2000;
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");

/** The excerpt that holds most of the query, or null where the payload holds none of it. */
export function findPassage(payload: Json, query: string): Passage | null {
  const patterns = queryTerms(query).map(patternOf);
  if (patterns.length === 0) return null;

  let best = { piece: "", score: 0 };
  let compared = 0;
  for (const piece of piecesOf(payload)) {
    const folded = fold(piece);
    const score = patterns.filter((pattern) => folded.search(pattern) >= 0).length;
    if (score > best.score) best = { piece, score };
    if (best.score === patterns.length || (best.score > 0 && ++compared > PIECES_TO_COMPARE)) break;
  }
  return best.score === 0 ? null : excerpt(withoutMarkup(best.piece, patterns), patterns);
}

function patternOf(term: string): RegExp {
  const literal = term.replaceAll(".", "\\.").replace(/\d(?=\d)/g, "$&,?");
  const wordStart = `(?<=(?:^|[^\\p{L}\\p{N}]|${UNSPACED})${ARABIC_ARTICLE}?)`;
  // The look-ahead lets the engine skip to the literal before it tries the costlier look-behind.
  return new RegExp(STARTS_UNSPACED.test(term) ? `(?=(${literal}))` : `(?=(${literal}))${wordStart}`, "gu");
}

/** The payload as short runs of text. The short values of a row stay together, so that a hit shows its row. */
function* piecesOf(value: Json): Generator<string> {
  if (typeof value !== "object" || value === null) return yield* slices(String(value));

  const fields: string[] = [];
  const nested: Json[] = [];
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const label = typeof key === "string" ? key.replaceAll("_", " ") : "";
    if (typeof child === "object" || (typeof child === "string" && child.length > PASSAGE_LENGTH)) {
      if (child !== null) nested.push(child);
      if (label) fields.push(label);
    } else {
      fields.push(label ? `${label}: ${child}` : String(child));
    }
  }
  yield* slices(fields.join(" · "));
  for (const child of nested) yield* piecesOf(child);
}

function* slices(source: string): Generator<string> {
  for (const text of source.includes("\\") ? [unescapeText(source), source] : [source]) {
    for (let start = 0; start < text.length; start += PIECE_LENGTH) {
      const end = start + PIECE_LENGTH + PIECE_OVERLAP;
      const piece = text.slice(start, end);
      if (end >= text.length && start === 0) yield piece;
      else yield `${start > 0 ? piece.replace(/^\S{0,30}\s/, "…") : piece}${end < text.length ? "…" : ""}`;
    }
  }
}

/** Drops markdown's punctuation, and the targets of links unless the match is in one. */
function withoutMarkup(piece: string, patterns: RegExp[]): string {
  return piece
    .normalize("NFC")
    .replace(/!?\[([^[\]]*)\]\(([^()\s]*)\)/g, (_link, text: string, target: string) =>
      patterns.some((pattern) => fold(target).search(pattern) >= 0) ? `${text} ${target}` : text,
    )
    .replace(/^ *(?:#{1,6}|[-*>]) |\*\*|`|\|[-:| ]*/gm, " ")
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
}

function excerpt(text: string, patterns: RegExp[]): Passage {
  const first = matchesIn(text, patterns)[0]?.start ?? 0;
  const from = Math.max(0, first - LEAD_IN);
  const lead = from === 0 ? text.slice(0, first) : `…${text.slice(from, first).replace(/^\S{0,20} /, "")}`;
  const to = first + PASSAGE_LENGTH - lead.length;
  const rest = to >= text.length ? text.slice(first) : `${text.slice(first, to).replace(/ \S{0,20}$/, "")}…`;
  const cut = (lead + rest).replace(/\p{Cs}/gu, "");
  return { text: cut, matches: matchesIn(cut, patterns) };
}

/** Where the patterns match, in order and merged. Folding changes lengths, so each character remembers its place. */
function matchesIn(text: string, patterns: RegExp[]): Match[] {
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
