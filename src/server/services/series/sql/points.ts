import { raw, sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import type { Report, SeriesPoint } from "@/server/platform/generated/sqlite/client";

export type PointPosition = Pick<SeriesPoint, "at" | "report_seq">;

/** A range of one series, newest first unless it is `after` a place. Both bounds are exclusive. */
export interface PointRange {
  series_id: string;
  before?: PointPosition;
  after?: PointPosition;
  exceptPeriod?: string | null;
  limit: number;
}

function within({ series_id, before, after, exceptPeriod, limit }: PointRange): Query {
  const order = raw(after ? "ASC" : "DESC");
  return sql`${where([
    sql`p.series_id = ${series_id}`,
    before && sql`(p.at, p.report_seq) < (${before.at}, ${before.report_seq})`,
    after && sql`(p.at, p.report_seq) > (${after.at}, ${after.report_seq})`,
    exceptPeriod && sql`(p.period IS NULL OR p.period <> ${exceptPeriod})`,
  ])} ORDER BY p.at ${order}, p.report_seq ${order} LIMIT ${limit}`;
}

export type PointRow = PointPosition & Pick<SeriesPoint, "period" | "metrics" | "version">;
export type ReportPointRow = PointPosition &
  Pick<SeriesPoint, "period"> &
  Pick<Report, "id" | "title" | "period_start" | "period_end" | "created_at">;

export function selectPoints(db: Sql, range: PointRange): Promise<PointRow[]> {
  return db.all(
    sql`SELECT p.report_seq, p.at, p.period, p.metrics, p.version FROM series_points p ${within(range)}`,
  );
}

export function selectReportIds(db: Sql, seqs: number[]): Promise<Pick<Report, "seq" | "id">[]> {
  return db.all(sql`SELECT seq, id FROM agent_reports WHERE ${db.isIn(sql`seq`, seqs)}`);
}

export function selectPointReports(db: Sql, range: PointRange): Promise<ReportPointRow[]> {
  return db.all(sql`SELECT p.report_seq, p.at, p.period, r.id, r.title, r.period_start, r.period_end, r.created_at
    FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq ${within(range)}`);
}

/** Where these reports lie. `is_correction` is 1 for one that replaces a stored report of its period. */
export function selectPlacements(
  db: Sql,
  seqs: number[],
): Promise<(PointPosition & { is_correction: number })[]> {
  return db.all(sql`SELECT p.report_seq, p.at, CASE WHEN p.period IS NOT NULL AND EXISTS (
      SELECT 1 FROM series_points c ${db.byIndex("series_points_series_id_period_report_seq_idx")}
      WHERE c.series_id = p.series_id AND c.period = p.period AND c.report_seq < p.report_seq
    ) THEN 1 ELSE 0 END AS is_correction FROM series_points p WHERE ${db.isIn(sql`p.report_seq`, seqs)}`);
}
