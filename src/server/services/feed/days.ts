import { setImmediate as nextTurn } from "node:timers/promises";
import { offsetAt } from "@/core/timezone";
import { MINUTE } from "@/core/time";
import type { Sql } from "@/server/platform/db/sql";
import { type OutlineRow, selectOutlines } from "@/server/services/reports/sql/feed";
import type { FeedQuery } from "@/server/services/reports/sql/feed-query";

/** A day with more reports than this is folded in parts, so that a page costs the same however busy the day was. */
export const REPORTS_A_PART = 5000;
const FIRST_READ = 200;
const LARGEST_READ = 1000;
/** Every zone's midnight falls on a quarter of an hour. */
const QUARTER_HOUR = 15 * MINUTE;

/** Gives the date of a moment in a zone. Asking the zone is slow, so it is asked once for moments close together. */
export function dateReader(timezone = "UTC"): (at: Date) => string {
  let [quarter, date] = [NaN, ""];
  return (at) => {
    const own = Math.floor(+at / QUARTER_HOUR);
    if (own !== quarter)
      [quarter, date] = [own, new Date(+at + offsetAt(+at, timezone)).toISOString().slice(0, 10)];
    return date;
  };
}

export interface Day {
  /** Newest first, and never empty. */
  reports: OutlineRow[];
  isLast: boolean;
}

/** The reports that a query selects, a day at a time from the newest. */
export async function* readDays(db: Sql, query: FeedQuery, timezone?: string): AsyncGenerator<Day> {
  const dateOf = dateReader(timezone);
  let reports: OutlineRow[] = [];
  let day = "";
  for (let { below } = query, limit = FIRST_READ; ; limit = LARGEST_READ) {
    const rows = await selectOutlines(db, { ...query, below, limit });
    for (const row of rows) {
      const own = dateOf(row.created_at);
      if (reports.length > 0 && (own !== day || reports.length === REPORTS_A_PART)) {
        yield { reports, isLast: false };
        reports = [];
      }
      day = own;
      reports.push(row);
    }
    if (rows.length < limit) break;
    below = rows.at(-1)?.seq;
    await nextTurn();
  }
  if (reports.length > 0) yield { reports, isLast: true };
}
