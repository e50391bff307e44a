import { isJsonObject, type Json } from "@/core/json/value";
import { hasRole } from "@/core/rows/column-roles";
import { isSameValue } from "@/core/rows/same-value";
import { readMoment } from "@/core/values/date";
import { formatNumber } from "@/core/values/format";
import { labelOf } from "@/core/values/label";
import type { Quantity } from "@/core/values/number";
import { clip, isScalar, textOf } from "@/core/values/text";
import { displayName } from "@/core/view/shapes/names";

/** A date inside a name or a path, such as `INV-2026-12-21`, is part of that name. */
const ISO =
  /(?<![\w/.-])\d{4}-\d\d-\d\d(?:[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?(?![\w/-]|\.\w)/g;
const day = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

/** Short text for a line that people read. The reader's zone is unknown here, so a time keeps the zone it came in. */
export function short(text: string, length = 40): string {
  const worded = clip(text, 4 * length).replace(ISO, (sent, clock?: string, zone?: string) => {
    const date = readMoment(sent.slice(0, 10));
    if (!date) return sent;
    return [day.format(date.ms), clock, zone && `UTC${zone.replace(/^Z$|^[+-]00:?00$/, "")}`]
      .filter(Boolean)
      .join(" ");
  });
  return clip(worded.replace(/\s+/g, " "), length);
}

/** "Errors" loses its capital; "API calls" and "GitHub stars" keep theirs. */
export function inSentence(label: string): string {
  return short(label).replace(/^\p{Lu}(?=\p{Ll}+(?: |$))/u, (first) => first.toLowerCase());
}

/** "3 new leads" or "1 lead gone"; under a title that is no plain plural, "3 new in Pipeline". */
export function counted(count: number, word: string, title: string): string {
  const isPlural = /^[A-Za-z ]+[^siu]s$/.test(title) && !/(?:series|news)$/i.test(title);
  if (!isPlural) return `${formatNumber(count)} ${word} in ${short(title)}`;
  const noun = inSentence(count === 1 ? singular(title) : title);
  return `${formatNumber(count)} ${word === "new" ? `new ${noun}` : `${noun} ${word}`}`;
}

function singular(plural: string): string {
  return plural
    .replace(/(?<!mov|cook)ies$/i, "ys")
    .replace(/(ss|sh|[^a]ch|ach(?<=[eo]ach)|x|atus)es$/, "$1s")
    .slice(0, -1);
}

/** "3 new leads, 1 gone, 2 changed", leaving out the counts that are 0. */
export function tally(counts: { new: number; gone: number; changed: number }, title: string): string[] {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count], at) => (at === 0 ? counted(count, word, title) : `${formatNumber(count)} ${word}`));
}

/** "open → done", "now done" or "missing". */
export function moved(before: string, after: string): string {
  if (after === "") return "missing";
  if (before === "") return `now ${short(after, 30)}`;
  const [was, is] = [short(before, 30), short(after, 30)];
  return was === is ? "changed" : `${was} → ${is}`;
}

/** A number, and how it was written if it came as text. */
type Written = Quantity & { text?: string };

/** A number in its sender's words where it has any, as "7m 18s" and "$1.2M" do. */
export function worded({ value, unit, text }: Written, shown = value): string {
  return text !== undefined && /\p{L}/u.test(text) ? short(text.trim(), 30) : formatNumber(shown, unit);
}

/** "$700 → $746": without the decimals that add nothing to the size of the move. */
export function movedNumber(before: Written, after: Written): string {
  const move = Math.abs(after.value - before.value);
  const isCoarse = before.unit === after.unit && move >= 10 && Math.min(before.value, after.value) >= 100;
  return [before, after]
    .map((each) => worded(each, isCoarse ? Math.round(each.value) : each.value))
    .join(" → ");
}

/** Where two values differ, and what each holds there. */
export interface Difference {
  /** The keys that lead there. */
  path: string[];
  before: string;
  after: string;
}

const DEEPEST = 8;

/** Of two nested values, their names if those differ, or else the first part that does. A state comes first. */
export function differenceOf(before: Json, after: Json, path: string[] = []): Difference {
  const [was, is] = [displayName(before), displayName(after)];
  const isFlat = (value: Json): boolean => isScalar(value) || (Array.isArray(value) && value.every(isScalar));
  if (was !== is || isFlat(before) || isFlat(after) || path.length >= DEEPEST)
    return { path, before: was ?? textOf(before), after: is ?? textOf(after) };

  const partsOf = (value: Json): Map<string, Json> =>
    new Map(Object.entries(value ?? {}) as [string, Json][]);
  const [earlier, later] = [partsOf(before), partsOf(after)];
  const keys = [...new Set([...later.keys(), ...earlier.keys()])].filter(
    (key) => !isSameValue(earlier.get(key) ?? null, later.get(key) ?? null),
  );
  const key = keys.find((each) => hasRole({ key: each }, "state")) ?? keys[0] ?? "";
  return differenceOf(earlier.get(key) ?? null, later.get(key) ?? null, [
    ...path,
    isJsonObject(after) ? key : "",
  ]);
}

/** A label with the keys further in: "config retries". */
export function labelAt(label: string, path: string[]): string {
  return [label, ...path.map(labelOf)].filter(Boolean).map(inSentence).join(" ");
}
