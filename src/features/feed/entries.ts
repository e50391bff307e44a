import type { FeedEntry, FeedPage } from "@/core/feed/entry";
import type { Summary } from "@/core/report/schemas";

export const seqOf = (report: Summary): number => Number(report.cursor);

/** A run keeps its key as reports join it. */
export const keyOf = ({ run, report }: FeedEntry): string => run?.oldest_cursor ?? report.cursor;

const reportsIn = (entries: FeedEntry[]): number =>
  entries.reduce((sum, { run }) => sum + (run?.count ?? 1), 0);

/** How many reports the newest page has that `shown` has not, and whether more lie past the end of that page. */
export function countArrivals(newest: FeedPage, shown: FeedEntry[]): { count: number; hasMore: boolean } {
  const top = shown[0] ? seqOf(shown[0].report) : 0;
  const newer = newest.entries.filter(({ report }) => seqOf(report) > top);
  const isFoldedAgain = ({ series_id, report }: FeedEntry): boolean =>
    newer.some((entry) => entry.series_id === series_id && Number(keyOf(entry)) <= seqOf(report));
  return {
    count: Math.max(newer.length, reportsIn(newer) - reportsIn(shown.filter(isFoldedAgain))),
    hasMore: newer.length === newest.entries.length && newest.next_cursor !== null,
  };
}

/** The newest page, followed by the rows of `shown` that go on from it. Only those of earlier days are sure to. */
export function withArrivals(newest: FeedPage, shown: FeedPage): FeedPage {
  const last = newest.entries.at(-1);
  const joint = shown.entries.findIndex(({ report }) => report.id === last?.report.id);
  if (joint < 0 || last?.day === shown.entries[0]?.day) return newest;
  const entries = [...newest.entries, ...shown.entries.slice(joint + 1)];
  return { entries, start_cursor: newest.start_cursor, next_cursor: shown.next_cursor };
}
