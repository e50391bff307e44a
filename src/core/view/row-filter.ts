import type { Json } from "@/core/json/value";
import { fold } from "@/core/search/fold";
import { textOf } from "@/core/values/text";

const MOST_TERMS = 12;

/** What a filter looks through for one row: its values, without case or accents. */
export function searchableText(values: Json[]): string {
  return fold(flatText(values));
}

function flatText(value: Json): string {
  if (typeof value !== "object" || value === null) return textOf(value);
  return (Array.isArray(value) ? value : Object.entries(value).flat()).map(flatText).join("\n");
}

/** Passes text that holds every word of the search. `48,000` also finds 48000, which is shown that way. */
export function matcher(search: string): (text: string) => boolean {
  const words = [...new Set(fold(search).split(/\s+/).filter(Boolean))].slice(0, MOST_TERMS);
  const spellings = words.map((word) =>
    /^[\d,.]+$/.test(word) ? [word, word.replace(/(?<=\d),(?=\d{3})/g, "")] : [word],
  );
  return (text) => spellings.every((each) => each.some((word) => text.includes(word)));
}
