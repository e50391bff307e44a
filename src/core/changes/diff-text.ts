import { diffWordsWithSpace } from "diff";
import { pairUp, unpairedAfter, unpairedBefore } from "@/core/rows/pairing";
import { clip } from "@/core/values/text";
import type { Span, TextChange } from "./changes";

// A shortest edit script takes quadratic time. So lines are paired as rows are, in linear time,
// and only a few short passages get a word-by-word diff.

const MAX_EDITS = 30;
const PASSAGE_LENGTH = 1500;
const MAX_WORD_EDITS = 200;
const CONTEXT_LENGTH = 80;
const LONG_LINE = 500;
const MOSTLY_ALIKE = 0.5;
/** This much of two texts is enough to tell how alike they are. */
const LIKENESS_SAMPLE = 200_000;

interface Edit {
  removed: string[];
  added: string[];
}

/** Null where the texts say the same, whatever the order of their lines. */
export function diffText(before: string, after: string): Omit<TextChange, "block" | "title"> | null {
  const edits = findEdits(linesOf(before), linesOf(after));
  if (edits.length === 0) return null;

  const removed = edits.flatMap((edit) => edit.removed).join("\n");
  const added = edits.flatMap((edit) => edit.added).join("\n");
  const isOneSided = removed === "" || added === "";
  const differing = (removed.length + added.length) * (1 - likeness(removed, added));
  const rewritten = !isOneSided && differing > (before.length + after.length) * (1 - MOSTLY_ALIKE);
  return { rewritten, edited: edits.length, edits: rewritten ? [] : edits.slice(0, MAX_EDITS).map(spansOf) };
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => (line.length > LONG_LINE ? line.split(/(?<=[.!?] |[。！？])/) : line))
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Lines that went and lines that came are one edit when they follow the same unchanged line. */
function findEdits(before: string[], after: string[]): Edit[] {
  const partners = pairUp(before, after);
  const edits = new Map<number, Edit>();
  const collect = (
    side: keyof Edit,
    lines: string[],
    places: number[],
    anchorOf: (at: number) => number,
  ): void => {
    let anchor = -1;
    places.forEach((at, index) => {
      if (places[index - 1] !== at - 1) anchor = anchorOf(at - 1);
      const edit = edits.get(anchor) ?? { removed: [], added: [] };
      edit[side].push(lines[at] ?? "");
      edits.set(anchor, edit);
    });
  };
  collect("removed", before, unpairedBefore(partners, before.length), (at) => at);
  collect("added", after, unpairedAfter(partners), (at) => partners[at] ?? -1);
  return [...edits].sort(([a], [b]) => a - b).map(([, edit]) => edit);
}

/** The share of their words that two texts have in common, from 0 to 1. */
function likeness(a: string, b: string): number {
  const wordsOf = (text: string): string[] =>
    text.slice(0, LIKENESS_SAMPLE).match(/\p{sc=Han}|[\p{L}\p{N}]{1,40}/gu) ?? [];
  const [earlier, later] = [wordsOf(a), wordsOf(b)];
  const common = later.length - unpairedAfter(pairUp(earlier, later)).length;
  return common === 0 ? 0 : (2 * common) / (earlier.length + later.length);
}

function spansOf(edit: Edit): Span[] {
  const [removed, added] = fromFirstDifference(edit.removed.join("\n"), edit.added.join("\n"));
  const words =
    likeness(removed, added) >= MOSTLY_ALIKE &&
    diffWordsWithSpace(removed, added, { maxEditLength: MAX_WORD_EDITS });
  if (!words) {
    const whole: Span[] = [
      { kind: "removed", text: removed },
      { kind: "added", text: added },
    ];
    return whole.filter((span) => span.text !== "");
  }
  return words.map(({ added, removed, value }) =>
    added || removed
      ? { kind: added ? "added" : "removed", text: value }
      : { kind: "same", text: abridge(value) },
  );
}

/** Cuts two passages to a length that can be shown, such that their first difference is in it. */
function fromFirstDifference(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const start = same > PASSAGE_LENGTH / 2 ? same - CONTEXT_LENGTH : 0;
  const cut = (text: string): string => clip(start > 0 ? `…${tail(text, start)}` : text, PASSAGE_LENGTH);
  return [cut(a), cut(b)];
}

function abridge(text: string): string {
  if (text.length <= 3 * CONTEXT_LENGTH) return text;
  return clip(text, CONTEXT_LENGTH) + tail(text, -CONTEXT_LENGTH);
}

function tail(text: string, start: number): string {
  return text.slice(start).replace(/^[\udc00-\udfff]/, "");
}
