import { distance } from "fastest-levenshtein";
import { METRICS_PER_SERIES } from "@/core/fields/metric";
import { quote } from "@/core/refusal";

export const SERIES_PER_AGENT = 5000;

export const TOO_MANY_SERIES =
  `This agent already has ${SERIES_PER_AGENT.toLocaleString("en")} series, so the report is stored but has no trend, ` +
  "changes or alerts. Keep dates and ids out of report_type and subject.";

export const TOO_MANY_METRICS =
  `A series tracks ${METRICS_PER_SERIES} metrics, so the rest of these are stored but have no trend or alerts. ` +
  "Send long lists of numbers as a table.";

const NAMED = 5;
/** An agent with more types than this makes them up by program, and does not misspell them. */
const TYPES_COMPARED = 200;

export function lostWarning(noun: "metric" | "column", names: string[]): string {
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : "";
  const [plural, it] = names.length > 1 ? ["s", "them"] : ["", "it"];
  return (
    `The last report in this series had the ${noun}${plural} ${names.slice(0, NAMED).map(quote).join(", ")}${more}, ` +
    `and this one does not. Send ${it} under the same name${plural}, or raise schema_version if the change is meant.`
  );
}

/** A warning if a type that is new to an agent looks like a slip for one that it already files. */
export function misspellingWarning(type: string, knownTypes: Iterable<string>): string | null {
  let compared = 0;
  for (const known of knownTypes) {
    if (++compared > TYPES_COMPARED) break;
    if (!looksLikeSlip(type, known)) continue;
    return `report_type "${type}" is new, and starts its own series. Did you mean "${known}", which this agent already files?`;
  }
  return null;
}

function looksLikeSlip(type: string, known: string): boolean {
  if (type === known || distance(type, known) > 3) return false;
  const without = (pattern: RegExp): boolean => type.replace(pattern, "") === known.replace(pattern, "");
  // Q1 and Q2 are different things; fleet-health and fleet_health are not.
  if (without(/\d/g)) return false;
  if (without(/[._-]/g)) return true;

  const [words, knownWords] = [type.split(/[._-]/), known.split(/[._-]/)];
  if (words.length !== knownWords.length) return false;
  const differing = words.flatMap((word, index) =>
    word === knownWords[index] ? [] : [[word, knownWords[index]]],
  );
  const [word = "", meant = ""] = differing[0] ?? [];
  if (differing.length !== 1) return false;

  // Short words are often alike by design: eu and us, east and west.
  const length = Math.max(word.length, meant.length);
  const sameLetters = [...word].sort().join() === [...meant].sort().join();
  const allowed = length >= 8 || (sameLetters && length >= 3) ? 2 : length >= 4 ? 1 : 0;
  return distance(word, meant) <= allowed;
}
