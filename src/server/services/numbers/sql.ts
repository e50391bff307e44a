import { sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import type { KeptNumbers, PointSummary, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { PointPosition, PointRow } from "@/server/services/series/sql/points";

/** A part of one series. */
export interface Range {
  series_id: string;
  /** Not included. */
  after?: PointPosition;
  /** Included. */
  upTo?: PointPosition;
  /** Ignores the corrections that lie after this place. */
  asOf?: PointPosition;
}

export const BY_PERIOD = "series_points_series_id_period_report_seq_idx";

const positionOf = ({ at, report_seq }: PointPosition): Query => sql`(${at}, ${report_seq})`;

function within({ series_id, after, upTo }: Range): (Query | undefined)[] {
  return [
    sql`p.series_id = ${series_id}`,
    after && sql`(p.at, p.report_seq) > ${positionOf(after)}`,
    upTo && sql`(p.at, p.report_seq) <= ${positionOf(upTo)}`,
  ];
}

/** Whether no later report, stored or expired, has this period. */
function isUncorrected(db: Sql, period: Query, { asOf }: Range): Query {
  const isLater = sql`c.series_id = p.series_id AND c.report_seq > p.report_seq
    ${asOf ? sql`AND (c.at, c.report_seq) <= ${positionOf(asOf)}` : sql``}`;
  return sql`(${period} IS NULL OR (
    NOT EXISTS (SELECT 1 FROM series_points c ${db.byIndex(BY_PERIOD)} WHERE c.period = ${period} AND ${isLater})
    AND NOT EXISTS (SELECT 1 FROM kept_numbers c WHERE c.slot = ${period} AND ${isLater})))`;
}

export async function selectSettings(db: Sql, series_id: string): Promise<string | null | undefined> {
  const [row] = await db.all<{ settings: string | null }>(
    sql`SELECT settings FROM series WHERE id = ${series_id}`,
  );
  return row?.settings;
}

const NEWEST_FIRST = sql`ORDER BY p.at DESC, p.report_seq DESC`;

/** The points that no other corrects. */
export function selectCurrentPoints(
  db: Sql,
  range: Range,
  limit: number,
  order: "newest" | "oldest" = "newest",
): Promise<PointRow[]> {
  return db.all(sql`SELECT p.report_seq, p.at, p.period, p.metrics, p.version FROM series_points p
    ${where([...within(range), isUncorrected(db, sql`p.period`, range)])}
    ${order === "newest" ? NEWEST_FIRST : sql`ORDER BY p.at, p.report_seq`} LIMIT ${limit}`);
}

export function selectKept(
  db: Sql,
  range: Range,
  limit: number,
): Promise<Pick<KeptNumbers, "at" | "report_seq" | "summary">[]> {
  return db.all(sql`SELECT p.at, p.report_seq, p.summary FROM kept_numbers p
    ${where([...within(range), isUncorrected(db, sql`p.slot`, range)])} ${NEWEST_FIRST} LIMIT ${limit}`);
}

export async function saveKept(db: Sql, rows: KeptNumbers[]): Promise<void> {
  await db.insert(
    "kept_numbers",
    rows,
    `ON CONFLICT (series_id, slot) DO UPDATE SET at = excluded.at, report_seq = excluded.report_seq,
      filed_at = excluded.filed_at, summary = excluded.summary`,
  );
}

export type ExpiringPoint = SeriesPoint & { filed_at: Date; shared: number };

/** `shared` is 1 where another report, stored or expired, has the point's period. */
export function selectExpiringPoints(db: Sql, seqs: number[]): Promise<ExpiringPoint[]> {
  return db.all(sql`SELECT p.*, r.created_at AS filed_at, CASE WHEN
      EXISTS (SELECT 1 FROM series_points c
        WHERE c.series_id = p.series_id AND c.period = p.period AND c.report_seq <> p.report_seq)
      OR EXISTS (SELECT 1 FROM kept_numbers c WHERE c.series_id = p.series_id AND c.slot = p.period)
      THEN 1 ELSE 0 END AS shared
    FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq
    WHERE ${db.isIn(sql`p.report_seq`, seqs)} ORDER BY p.report_seq`);
}

/** Deletes up to `limit` rows of numbers whose reports were filed before this. */
export function deleteKept(db: Sql, filedBefore: Date, limit: number): Promise<number> {
  return db.run(sql`DELETE FROM kept_numbers WHERE (series_id, slot) IN (
    SELECT series_id, slot FROM kept_numbers WHERE filed_at < ${filedBefore} LIMIT ${limit})`);
}

export type SummaryRow = Pick<PointSummary, "at" | "report_seq" | "after_at" | "after_seq" | "summary">;

export function selectSummaries(
  db: Sql,
  range: Range,
  version: number,
  limit: number,
): Promise<SummaryRow[]> {
  return db.all(sql`SELECT p.at, p.report_seq, p.after_at, p.after_seq, p.summary FROM point_summaries p
    ${where([...within(range), sql`p.version = ${version}`])} ${NEWEST_FIRST} LIMIT ${limit}`);
}

export async function countSummaries(db: Sql, range: Range): Promise<number> {
  const [row] = await db.all<{ count: number }>(
    sql`SELECT count(*) AS count FROM point_summaries p ${where(within(range))}`,
  );
  return row?.count ?? 0;
}

export async function selectParts(
  db: Sql,
  series_id: string,
  end: PointPosition,
): Promise<string | undefined> {
  const [row] = await db.all<Pick<PointSummary, "parts">>(sql`SELECT parts FROM point_summaries
    WHERE series_id = ${series_id} AND at = ${end.at} AND report_seq = ${end.report_seq}`);
  return row?.parts;
}

/** Oldest first. */
export function selectSummaryBounds(db: Sql, series_id: string): Promise<Omit<SummaryRow, "summary">[]> {
  return db.all(sql`SELECT at, report_seq, after_at, after_seq FROM point_summaries
    WHERE series_id = ${series_id} ORDER BY at, report_seq`);
}

/** The series of the points in a range of seqs that have more than `fewest` points in all. */
export async function selectLongSeries(db: Sql, from: number, to: number, fewest: number): Promise<string[]> {
  const rows = await db.all<{ series_id: string }>(sql`SELECT series_id FROM (
      SELECT DISTINCT series_id FROM series_points WHERE report_seq > ${from} AND report_seq <= ${to}
    ) s WHERE (SELECT 1 FROM series_points p WHERE p.series_id = s.series_id LIMIT 1 OFFSET ${fewest}) = 1`);
  return rows.map(({ series_id }) => series_id);
}

/**
 * Deletes the summaries that hold these reports' points, or points of the same periods. Call it after points are
 * added, and before they are removed.
 */
export async function dropSummariesOver(db: Sql, seqs: number[]): Promise<void> {
  const touched = await db.all<Pick<SeriesPoint, "series_id" | "at" | "report_seq">>(sql`
    WITH given AS (
      SELECT p.series_id, p.at, p.report_seq, p.period FROM series_points p
      WHERE ${db.isIn(sql`p.report_seq`, seqs)} AND EXISTS (SELECT 1 FROM point_summaries WHERE series_id = p.series_id)
    ), touched AS (
      SELECT series_id, at, report_seq FROM given
      UNION SELECT c.series_id, c.at, c.report_seq
      FROM (SELECT DISTINCT series_id, period FROM given) g
      CROSS JOIN series_points c WHERE c.series_id = g.series_id AND c.period = g.period
    )
    SELECT * FROM touched t WHERE EXISTS (
      SELECT 1 FROM point_summaries s WHERE s.series_id = t.series_id AND s.at >= t.at
        AND (s.at, s.report_seq) >= (t.at, t.report_seq))`);

  // Summaries never overlap, so only the first that ends at or after a point can hold it.
  for (const point of touched) {
    await db.run(sql`DELETE FROM point_summaries
      WHERE series_id = ${point.series_id} AND (after_at, after_seq) < ${positionOf(point)} AND (at, report_seq) = (
        SELECT at, report_seq FROM point_summaries
        WHERE series_id = ${point.series_id} AND (at, report_seq) >= ${positionOf(point)} ORDER BY at, report_seq LIMIT 1)`);
  }
}
