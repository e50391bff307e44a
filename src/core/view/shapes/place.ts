import type { DisplayHint } from "@/core/report/vocabulary";
import type { BlockKind } from "@/core/view/blocks";
import { SPARE_CELLS } from "./grid";
import { meaningOf, type Meaning } from "./keys";

/** What holds for one pass over a payload. */
export interface Reading {
  prefers: DisplayHint | null;
  /** The sender asked for the preference, rather than the type's prefix implying it. */
  insists: boolean;
  warnings: Set<string>;
  /** What is left of `SPARE_CELLS`. */
  spareCells: number;
}

/** Where a value lies in the payload. */
export interface Place {
  id: string;
  title: string | null;
  /** What the titles of blocks further in start with. */
  titlePrefix: string | null;
  key: Meaning;
  depth: number;
  reading: Reading;
}

export const TITLE_SEPARATOR = " › ";

export function rootPlace(prefers: DisplayHint | null = null, insists = false): Place {
  const reading = { prefers, insists, warnings: new Set<string>(), spareCells: SPARE_CELLS };
  return { id: "", title: null, titlePrefix: null, key: meaningOf(""), depth: 0, reading };
}

export function placeUnder(parent: Place, name: string, depth = parent.depth): Place {
  const key = meaningOf(name);
  const step = name.slice(0, 40).replace(/[^\p{L}\p{N}_-]+/gu, "-") || "-";
  const id = parent.id === "" ? step : `${parent.id.slice(0, 160)}.${step}`;
  // `{events: {items: […]}}` is still a list of events.
  if (parent.key.events && /^(?:items|entries|list|data|rows)$/.test(name)) return { ...parent, id, depth };
  if (key.structure) return { ...parent, id, key, depth };

  const title = parent.titlePrefix === null ? key.label : parent.titlePrefix + TITLE_SEPARATOR + key.label;
  return {
    id,
    title,
    titlePrefix: key.general ? parent.titlePrefix : title,
    key,
    depth,
    reading: parent.reading,
  };
}

/** Gives content the id and title of its place. `part` tells apart the blocks that one place gives. */
export function blockAt<Content extends { kind: BlockKind }>(
  place: Place,
  content: Content,
  part?: string,
): { id: string; title: string | null } & Content {
  const id = part === undefined ? place.id || "main" : place.id ? `${place.id}~${part}` : part;
  return { id, title: place.title, ...content };
}

/** How a warning names a place. */
export function nameOf(place: Place): string {
  return place.id === "" ? "payload" : `payload.${place.id}`;
}
