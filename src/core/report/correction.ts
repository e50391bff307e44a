import { textOf } from "@/core/values/text";
import type { Preview } from "@/core/view/preview-schema";

/** What tells whether two reports are about the same thing. */
export interface Gist {
  title: string;
  preview: Preview;
}

const SAYS_SO = /\b(?:correct(?:ed|ion)|revised|amended)\b/i;

/**
 * Whether a report is a new version of an earlier one for the same period, and not another report beside it. It is
 * if it measures the same things, or says much the same.
 */
export function isCorrectionOf(earlier: Gist, later: Gist): boolean {
  const areAlike = (read: (gist: Gist) => string[]): boolean => shareMost(read(earlier), read(later));
  const titleWords = ({ title }: Gist): string[] => wordsIn(title);
  if (SAYS_SO.test(later.title) || areAlike(measuresIn) || areAlike(contentWords)) return true;
  // Briefs often share one title, so it decides only for lists, which may rightly have changed throughout.
  const hasProse = [earlier, later].some(({ preview }) => preview.text !== undefined);
  return !hasProse && areAlike(titleWords);
}

function measuresIn({ preview: { tiles = [], table } }: Gist): string[] {
  const columns = table?.columns.filter(({ type }) => type === "number") ?? [];
  return [...tiles.filter(({ value }) => typeof value === "number"), ...columns].map(({ label }) =>
    label.toLowerCase(),
  );
}

function contentWords({ preview: { text = "", table, timeline } }: Gist): string[] {
  const cells = table?.rows.flat().map(textOf) ?? [];
  return wordsIn([text, ...cells, ...(timeline?.events.map(({ label }) => label) ?? [])].join(" "));
}

/** In scripts that put no space between words, each character counts as one. */
const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+/gu) ?? [];

/** Whether over half of the shorter list is in the other. */
function shareMost(a: string[], b: string[]): boolean {
  const [one, other] = [new Set(a), new Set(b)];
  return [...one].filter((each) => other.has(each)).length * 2 > Math.min(one.size, other.size);
}
