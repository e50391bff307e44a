import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { STATUSES } from "@/core/report/vocabulary";
import { DAY, HOUR, WEEK } from "@/core/time";

export const SPANS = {
  "1h": { label: "Past hour", length: HOUR },
  "24h": { label: "Past 24 hours", length: DAY },
  "7d": { label: "Past 7 days", length: WEEK },
  "30d": { label: "Past 30 days", length: 30 * DAY },
};
export type Span = keyof typeof SPANS;

/** The feed's filters in the URL. All but `within` are the API's own. */
export const FILTERS = {
  search: parseAsString,
  agent_name: parseAsString,
  report_type: parseAsString,
  subject: parseAsString,
  status: parseAsStringLiteral(STATUSES),
  unread: parseAsBoolean,
  pinned: parseAsBoolean,
  within: parseAsStringLiteral(Object.keys(SPANS) as Span[]),
  since: parseAsString,
  until: parseAsString,
};
export type Filters = inferParserType<typeof FILTERS>;

export const readFilters = createLoader(FILTERS);

/** The query string of a feed, and of the report that is open in it. */
export const feedQuery = createSerializer({ ...FILTERS, report: parseAsString });

/** Holds the reader's time zone, in which the feed's days begin and end. */
export const ZONE_COOKIE = "debrief_timezone";

type ListInput = { [Name in Exclude<keyof Filters, "within">]?: NonNullable<Filters[Name]> };

/** The filters as `feed.list` takes them. */
export function listInput({ within, ...filters }: Filters): ListInput {
  const since = within ? new Date(Date.now() - SPANS[within].length).toISOString() : filters.since;
  return Object.fromEntries(Object.entries({ ...filters, since }).filter(([, value]) => value));
}

/** A report's own page. With a search, its tables open at the matching rows. */
export function reportPath(id: string, search: string | null): string {
  return feedQuery(`/reports/${encodeURIComponent(id)}`, { search });
}
