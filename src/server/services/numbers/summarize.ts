import { setImmediate as nextTurn } from "node:timers/promises";
import { DERIVED_VERSION } from "@/core/report/derive";
import { mergeSummaries, type Summary, summaryOf } from "@/core/trends/summary";
import type { Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import { metricsOfPoints } from "@/server/services/series/points-metrics";
import type { PointPosition, PointRow } from "@/server/services/series/sql/points";
import { inSteps } from "@/server/services/workload/in-steps";
import { type Range, selectCurrentPoints, selectLongSeries, selectSummaryBounds } from "./sql";

export const POINTS_A_SUMMARY = 512;
const POINTS_A_PART = 32;
/** The newest points stay out of summaries, so that a trend always has its latest move exactly. */
const NEWEST_LEFT_OUT = 2;
/** A series with no more points than this is quick enough to read whole. */
const SHORT_SERIES = 2000;
const SEQS_A_RUN = 20_000;

/** Before every point: a period has a year of four digits. */
const START: PointPosition = { at: new Date("0001-01-01T00:00:00Z"), report_seq: 0 };

type StoredPosition = [at: number, seq: number];

/** A stretch of points: those after one place, and up to another. */
export interface Part {
  after: StoredPosition;
  upTo: StoredPosition;
  summary: Summary;
}

export async function summariesOfPoints(platform: Platform, points: PointRow[]): Promise<Summary[]> {
  const metrics = await metricsOfPoints(platform, points);
  return points.map(({ report_seq, at, period }, index) =>
    summaryOf({ report_seq, at, period, metrics: metrics[index] ?? [] }),
  );
}

/** The background job. It summarizes the long series that have had new reports, and says whether there may be more. */
export async function summarizeNewPoints(platform: Platform, signal?: AbortSignal): Promise<boolean> {
  const { db } = platform;
  const store = await db.store.findFirstOrThrow();
  if (!isRebuilt(store)) return false;
  const from = store.summarized_seq;
  const next = { where: { report_seq: { gt: from } }, orderBy: { report_seq: "asc" } } as const;
  const seqs = await db.seriesPoint.findMany({ ...next, select: { report_seq: true }, take: SEQS_A_RUN });
  const to = seqs.at(-1)?.report_seq;
  if (to === undefined) return false;

  for (const id of await selectLongSeries(db.sql, from, to, SHORT_SERIES))
    await inSteps(() => db.write((tx) => addSummary(platform, tx, id)), signal);
  if (signal?.aborted) return false;

  const unchanged = { summarized_seq: from, rebuild_below: null };
  await db.write((tx) => tx.store.updateMany({ where: unchanged, data: { summarized_seq: to } }));
  return seqs.length === SEQS_A_RUN;
}

/** For a rebuild. The job makes them again once it has finished. */
export async function discardSummaries(tx: Transaction): Promise<void> {
  await tx.pointSummary.deleteMany();
  await tx.store.updateMany({ data: { summarized_seq: 0 } });
}

function isRebuilt(store: { derived_version: number; rebuild_below: number | null }): boolean {
  return store.derived_version === DERIVED_VERSION && store.rebuild_below === null;
}

/** Summarizes the oldest points that need it, and says whether there were any. */
async function addSummary(platform: Platform, tx: Transaction, series_id: string): Promise<boolean> {
  if (!isRebuilt(await tx.store.findFirstOrThrow())) return false;
  for (const range of await uncoveredRanges(tx, series_id)) {
    const limit = range.upTo ? 2 * POINTS_A_SUMMARY : POINTS_A_SUMMARY + NEWEST_LEFT_OUT;
    const found = await selectCurrentPoints(tx.sql, range, limit, "oldest");
    if (found.length === 0 || (!range.upTo && found.length < limit)) continue;

    // A hole between two summaries is filled whole, or each backfill would leave a summary of one point behind.
    const fillsHole = found.length < limit;
    const points = fillsHole ? found : found.slice(0, POINTS_A_SUMMARY);
    const end = (fillsHole ? range.upTo : points.at(-1)) as PointPosition;
    const parts = await partsOf(platform, points, range.after, end);
    await tx.sql.insert("point_summaries", [
      {
        series_id,
        at: end.at,
        report_seq: end.report_seq,
        after_at: range.after.at,
        after_seq: range.after.report_seq,
        version: DERIVED_VERSION,
        summary: JSON.stringify(parts.map(({ summary }) => summary).reduce(mergeSummaries)),
        parts: JSON.stringify(parts),
      },
    ]);
    return true;
  }
  return false;
}

/** The holes between a series' summaries, then all that lies after the last. */
async function uncoveredRanges(
  tx: Transaction,
  series_id: string,
): Promise<(Range & { after: PointPosition })[]> {
  const holes = [];
  let after = START;
  for (const { at, report_seq, after_at, after_seq } of await selectSummaryBounds(tx.sql, series_id)) {
    if (+after_at !== +after.at || after_seq !== after.report_seq)
      holes.push({ series_id, after, upTo: { at: after_at, report_seq: after_seq } });
    after = { at, report_seq };
  }
  return [...holes, { series_id, after }];
}

/** `points` is oldest first, and the parts are newest first. Together they reach from `start` to `end`. */
async function partsOf(
  platform: Platform,
  points: PointRow[],
  start: PointPosition,
  end: PointPosition,
): Promise<Part[]> {
  const stored = ({ at, report_seq }: PointPosition): StoredPosition => [+at, report_seq];
  const parts: Part[] = [];
  for (let first = 0; first < points.length; first += POINTS_A_PART) {
    const next = first + POINTS_A_PART;
    const summaries = await summariesOfPoints(platform, points.slice(first, next));
    parts.unshift({
      after: stored(points[first - 1] ?? start),
      upTo: stored(next < points.length ? (points[next - 1] as PointRow) : end),
      summary: summaries.reverse().reduce(mergeSummaries),
    });
    await nextTurn();
  }
  return parts;
}
