import { z } from "zod";
import type { Json } from "@/core/json/value";
import { fold } from "./fold";
import { matchesIn, patternsOf } from "./matches";
import { readingsOf, shownAs } from "./readable";

export const passageSchema = z
  .object({
    text: z.string(),
    matches: z.array(z.object({ start: z.number(), end: z.number() })).describe("UTF-16 offsets in `text`."),
  })
  .meta({ id: "Passage", description: "A short excerpt of the payload in which the search matched." });
export type Passage = z.infer<typeof passageSchema>;

const PASSAGE_LENGTH = 180;
const LEAD_IN = 50;
const PIECE_LENGTH = 600;
const PIECE_OVERLAP = 100;
/** How far past the first match to look for a piece that holds more of the query. */
const PIECES_TO_COMPARE = 2000;

/** A value as it was sent, or as a page shows it if the search matches that better. */
type Wording = (key: string, value: Json) => string;

/** The excerpt that holds most of the query, or null where the payload holds none of it. */
export function findPassage(payload: Json, query: string, timezone?: string): Passage | null {
  const patterns = patternsOf(query);
  if (patterns.length === 0) return null;

  const scoreOf = (text: string): number => {
    const folded = fold(text);
    return patterns.filter((pattern) => folded.search(pattern) >= 0).length;
  };
  const word: Wording = (key, value) => {
    const shown = shownAs(key, value, timezone);
    return shown && scoreOf(shown) > scoreOf(String(value)) ? shown : String(value);
  };

  let best = { piece: "", score: 0 };
  let compared = 0;
  for (const piece of piecesOf(payload, word)) {
    const score = scoreOf(piece);
    if (score > best.score) best = { piece, score };
    if (best.score === patterns.length || (best.score > 0 && ++compared > PIECES_TO_COMPARE)) break;
  }
  return best.score === 0 ? null : excerpt(withoutMarkup(best.piece, patterns), patterns);
}

/** The payload as short runs of text. The short values of a row stay together, so that a hit shows its row. */
function* piecesOf(value: Json, word: Wording): Generator<string> {
  if (typeof value !== "object" || value === null) return yield* slices(String(value));

  const fields: string[] = [];
  const nested: Json[] = [];
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const label = typeof key === "string" ? key.replaceAll("_", " ") : "";
    if (typeof child === "object" || (typeof child === "string" && child.length > PASSAGE_LENGTH)) {
      if (child !== null) nested.push(child);
      if (label) fields.push(label);
    } else {
      const text = word(String(key), child);
      fields.push(label ? `${label}: ${text}` : text);
    }
  }
  yield* slices(fields.join(" · "));
  for (const child of nested) yield* piecesOf(child, word);
}

function* slices(source: string): Generator<string> {
  for (const text of readingsOf(source)) {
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
