import { LRUCache } from "lru-cache";
import { wordsOf } from "@/core/values/label";
import { textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";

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
const RUN_ID = /^(?:run|trace|request|session|execution) id$/;
const STATE = /(?:^| )(?:status|state|stage|priority|severity|result|health)$/;
const PERIOD = /^(?:year|quarter|month|week|day|hour)$/;

// Every filed table asks this of each column several times, and the same names recur.
const names = new LRUCache<string, string>({
  max: 2000,
  memoMethod: (key) => wordsOf(key).join(" ").toLowerCase(),
});

type Named = Pick<Column, "key" | "type">;

function nameOf(column: Named): string {
  return names.memo(column.key.slice(0, 200));
}

/** A "last checked" time, which moves although nothing happened to the row. */
export function isCheckTime(column: Named): boolean {
  const name = nameOf(column);
  return CHECK_TIME.test(name) && (column.type !== "number" || name.startsWith("last"));
}

/** A row's rank among these rows. A position of 14 in a table of three ranks it elsewhere, and is news. */
export function ranksRows(column: Column, index: number, rows: Row[]): boolean {
  if (!POSITION.test(nameOf(column))) return false;
  return rows.every((row) => {
    const place = Number(textOf(row[index] ?? null).replace(/^#|(?:st|nd|rd|th|\.)$/, ""));
    return Number.isInteger(place) && place >= 0 && place <= rows.length;
  });
}

/** A field that tells of the run and not of its findings, such as `generated_at` or `run_id`. */
export function describesRun(field: Named): boolean {
  return isCheckTime(field) || mayBeStamp(field) || RUN_ID.test(nameOf(field));
}

/** A time that may be the moment of looking, which shows only when it moves in every row at once. */
export function mayBeStamp(column: Named): boolean {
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

export function namesState(column: Column): boolean {
  return STATE.test(nameOf(column));
}

/** `id` or `uuid`, as against `owner_id`, which may identify something else. */
export function namesOwnIdentifier(column: Column): boolean {
  return namesIdentifier(column) && !nameOf(column).includes(" ");
}
