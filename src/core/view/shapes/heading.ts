import type { JsonObject } from "@/core/json/value";
import type { WholeBlock } from "@/core/view/view";
import { findKey, meaningOf } from "./keys";
import { blockAt, placeUnder, type Place } from "./place";

export const HEADING = ["heading", "title", "header", "section", "headline"];

const HEADED = new Set(["table", "markdown", "timeline", "json"]);

interface OwnHeading {
  key: string;
  text: string;
}

/** An object's heading, where the object also holds the content that it heads. */
export function headingOf(object: JsonObject, keys: string[]): OwnHeading | null {
  const key = keys[findKey(keys, HEADING)] ?? "";
  const text = key === "" ? null : object[key];
  if (typeof text !== "string" || text === "" || text.length > 200) return null;
  return keys.some((other) => meaningOf(other).structure || other === "events") ? { key, text } : null;
}

/**
 * Gives the heading to the object's own table, text or timeline, or else shows it as a fact. A heading such
 * as "Week 52" changes from one report to the next, so it must name no metric.
 */
export function underHeading(blocks: WholeBlock[], { key, text }: OwnHeading, place: Place): WholeBlock[] {
  const own = blocks.find(
    ({ kind, title }) =>
      HEADED.has(kind) &&
      (title === place.title || (kind === "timeline" && title === placeUnder(place, "events").title)),
  );
  if (own) {
    if (own.kind === "table") own.keyTitle = own.title;
    own.title = text;
    return blocks;
  }
  const fact = { label: meaningOf(key).label, value: text };
  const alone = blockAt(place, { kind: "facts", items: [fact] }, "facts");
  const facts = blocks.find((block) => block.id === alone.id);
  if (facts?.kind !== "facts") return [...blocks, alone];
  facts.items.unshift(fact);
  return blocks;
}
