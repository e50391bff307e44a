import { LRUCache } from "lru-cache";
import { wordsOf } from "@/core/values/label";
import type { Column } from "@/core/view/blocks";

// What a column's name says about its part in a comparison.

const POSITION = /^(?:|rank|ranking|position|pos|place|index|idx|row|row (?:num|number|index)|order|no|nr)$/;
const LOOKING =
  "checked|seen|fetched|scraped|crawled|polled|scanned|synced|retrieved|refreshed|generated|collected|observed|verified|measured";
const CHECK_TIME = new RegExp(
  `^(?:last (?:${LOOKING}|check|scan|sync|poll|crawl)(?: at| on| time| date)?|(?:${LOOKING}) (?:at|on)|check time|as of)$`,
);
const STAMP = new RegExp(`\\b(?:${LOOKING}|updated?|timestamp|ts|run|report)\\b|^(?:date|time)$`);
const IDENTIFIER = /(?:^| )(?:id|uuid|guid|key|slug|sku|isbn|ticker|symbol)$|^(?:number|ref|code)$/;
const NAME =
  /(?:^| )(?:name|title|email|url|link|domain|host|hostname|path|file|company|customer|account|service|product|ticket|issue|invoice)$/;
const PERIOD = /^(?:year|quarter|month|week|day|hour)$/;

// Every filed table asks this of each column several times, and the same names recur.
const names = new LRUCache<string, string>({
  max: 2000,
  memoMethod: (key) => wordsOf(key).join(" ").toLowerCase(),
});

function nameOf(column: Column): string {
  return names.memo(column.key.slice(0, 200));
}

/** A rank or a "last checked" time: it moves although nothing happened to the row. */
export function isVolatile(column: Column): boolean {
  const name = nameOf(column);
  if (CHECK_TIME.test(name)) return column.type !== "number" || name.startsWith("last");
  return column.type === "number" && POSITION.test(name);
}

/** A time that may be the moment of looking, which shows only when it moves in every row at once. */
export function mayBeStamp(column: Column): boolean {
  return column.type === "date" && STAMP.test(nameOf(column));
}

export function namesIdentifier(column: Column): boolean {
  return IDENTIFIER.test(nameOf(column));
}

export function namesThing(column: Column): boolean {
  return (column.type === "text" || column.type === "link") && NAME.test(nameOf(column));
}

export function namesPeriod(column: Column): boolean {
  return PERIOD.test(nameOf(column));
}
