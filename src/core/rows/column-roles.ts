import { memoizeByKey } from "@/core/memoize";
import { textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { columnName } from "./table";

// What a column's name says about its part in identifying and comparing rows.

const endsIn = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})$`);

const POSITION = /^(?:|rank|ranking|position|pos|place|index|idx|row|row (?:num|number|index)|order|no|nr)$/;
const LOOKING =
  "checked|seen|fetched|scraped|crawled|polled|scanned|synced|retrieved|refreshed|generated|collected|observed|verified|measured";
const CHECK_TIME = new RegExp(
  `^(?:last (?:${LOOKING}|check|scan|sync|poll|crawl)(?: at| on| time| date)?|(?:${LOOKING}) (?:at|on)|check time|as of)$`,
);
const STAMP = new RegExp(
  `\\b(?:${LOOKING}|updated?|timestamp|ts|run|report|started|finished|completed|ended)\\b|^(?:date|time|start|end)(?: time)?$`,
);
const RUN_ID = endsIn(
  "(?:run|trace|span|request|session|execution|invocation|correlation|batch|scan|job|report) (?:id|uuid)",
);
const RECORD =
  "ticket|issue|order|invoice|incident|case|pr|pull request|payment|transaction|txn|charge|refund|alert|bug|shipment|booking|deal|opportunity|task";
const RECORD_NAME = new RegExp(`^(?:${RECORD})$`);
const PARTY = "customer|client|account|user|vendor|supplier|merchant|org|organi[sz]ation|tenant";
const ATTRIBUTE =
  "assignee|assigned to|owner|author|reporter|reviewer|requester|manager|rep|by|team|department|category|type|kind|group|parent|region|env|environment|source|channel";

const ROLES = {
  identifier: /(?:^| )(?:id|uuid|guid|key|slug|sku|isbn|ticker|symbol)$|^(?:number|ref|code)$/,
  /** `id` or `ticket_id`, as against `owner_id`, which identifies something else. */
  ownIdentifier: new RegExp(
    `^(?:(?:unique )?id|uuid|guid|key|slug|sku|isbn|ticker|symbol|number|ref|code|(?:${RECORD}|review|message|call|meeting|event) (?:id|key|number|num|no|ref))$`,
  ),
  /** The row's own name, as against the name of something that it refers to. */
  ownName:
    /^(?:(?:full |display )?name|title|subject|task|url|link|domain|host|hostname|path|file|service|product)$/,
  workItem: new RegExp(`^(?:name|title|subject|${RECORD})$`),
  name: endsIn(
    `name|title|subject|task|email|url|link|domain|host|hostname|path|file|company|service|product|project|package|repo|keyword|campaign|test|job|item|action|todo|goal|milestone|feature|finding|risk|${RECORD}`,
  ),
  /** Whom a row is about or from: the row's identity only where nothing else is. */
  party: new RegExp(`^(?:${PARTY})(?: name| id)?$`),
  /** Something that a row has, and that may change or be shared. */
  attribute: endsIn(`(?:${ATTRIBUTE})(?: name| id| email)?`),
  prose: endsIn("notes?|summary|description|reason|comments?|message|details?|why"),
  state: endsIn("status|state|stage|priority|severity|result|health|outcome|conclusion|verdict|phase"),
  period: /^(?:year|quarter|month|week|day|hour)$/,
};

type Named = Pick<Column, "key" | "type">;

const rolesOfKey = memoizeByKey((key) =>
  Object.entries(ROLES).flatMap(([role, pattern]) => (pattern.test(columnName({ key })) ? role : [])),
);

export function hasRole({ key }: Pick<Column, "key">, role: keyof typeof ROLES): boolean {
  return rolesOfKey(key).includes(role);
}

/** Text that seldom changes, and so tells apart rows that have the same name. */
export function isStableText(column: Named): boolean {
  return (
    ["text", "link", "badge"].includes(column.type) && !hasRole(column, "state") && !hasRole(column, "prose")
  );
}

/**
 * A column such as `#` or `ticket` that holds numbers from a register. The same headings can stand over ranks and
 * counts, so the numbers must be distinct and past any rank, and a bare `#` must come first.
 */
export function holdsSerials(column: Column, index: number, rows: Row[]): boolean {
  const name = columnName(column);
  const isNumbered = /^(?:|no|nr|num)$/.test(name)
    ? index === 0
    : column.key.includes("#") && RECORD_NAME.test(name);
  if (!isNumbered && !/^(?:ticket|issue|incident|case|pr|pull request|bug)$/.test(name)) return false;
  const serials = rows.map((row) => Number(textOf(row[index] ?? null).replace(/^#/, "")));
  return (
    new Set(serials).size === rows.length &&
    serials.every((each) => Number.isInteger(each) && each > rows.length)
  );
}

/** A "last checked" time, which moves although nothing happened to the row. */
export function isCheckTime(column: Named): boolean {
  const name = columnName(column);
  return CHECK_TIME.test(name) && (column.type !== "number" || name.startsWith("last"));
}

/** A time that may only say when the agent ran. It is taken for that if it moves in every row at once. */
export function mayBeStamp(column: Named): boolean {
  return column.type === "date" && STAMP.test(columnName(column));
}

/** A field that tells of the run and not of its findings, such as `generated_at` or `run_id`. */
export function describesRun(field: Named): boolean {
  return isCheckTime(field) || mayBeStamp(field) || RUN_ID.test(columnName(field));
}

/** A row's rank among these rows. A position of 14 in a table of three ranks it elsewhere, and is news. */
export function ranksRows(column: Column, index: number, rows: Row[]): boolean {
  if (!POSITION.test(columnName(column))) return false;
  return rows.every((row) => {
    const place = Number(textOf(row[index] ?? null).replace(/^#|(?:st|nd|rd|th|\.)$/, ""));
    return Number.isInteger(place) && place >= 0 && place <= rows.length;
  });
}

/** An identifier that only numbers the rows as they stand, as an `id` of 1, 2, 3 often does. */
export function countsRows(column: Column, index: number, rows: Row[]): boolean {
  const first = textOf(rows[0]?.[index] ?? null);
  if ((first !== "0" && first !== "1") || !hasRole(column, "identifier")) return false;
  return rows.every((row, at) => textOf(row[index] ?? null) === String(Number(first) + at));
}
