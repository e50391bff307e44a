import { type Query, sql, type Sql } from "@/server/platform/db/sql";
import type { Series, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import { dropSummariesOver } from "@/server/services/numbers/sql";

export function selectSeries(db: Sql, ids: string[]): Promise<Series[]> {
  return db.all(sql`SELECT * FROM series WHERE ${db.isIn(sql`id`, ids)}`);
}

/** The series whose latest report is one of these. */
export function selectSeriesEndingAt(db: Sql, seqs: number[]): Promise<Series[]> {
  return db.all(sql`SELECT s.* FROM series_points p JOIN series s ON s.id = p.series_id
    WHERE ${db.isIn(sql`p.report_seq`, seqs)} AND s.latest_seq = p.report_seq`);
}

export function countSeriesByType(
  db: Sql,
  agents: string[],
): Promise<(Pick<Series, "agent_name" | "report_type"> & { count: number })[]> {
  return db.all(sql`SELECT agent_name, report_type, count(*) AS count FROM series
    WHERE ${db.isIn(sql`agent_name`, agents)} GROUP BY agent_name, report_type`);
}

export async function saveSeries(db: Sql, rows: Series[]): Promise<void> {
  await db.insert(
    "series",
    rows,
    `ON CONFLICT (id) DO UPDATE SET latest_seq = excluded.latest_seq, latest_at = excluded.latest_at,
      latest_status = excluded.latest_status, archived = excluded.archived, schedule = excluded.schedule,
      rules = excluded.rules, expected_at = excluded.expected_at, due_at = excluded.due_at, clock_at = excluded.clock_at,
      memory = excluded.memory, report_count = excluded.report_count, flagged_count = excluded.flagged_count,
      filed_seq = excluded.filed_seq`,
  );
}

export async function insertPoints(db: Sql, rows: SeriesPoint[]): Promise<void> {
  await db.insert("series_points", rows);
  await dropSummariesOver(
    db,
    rows.map((row) => row.report_seq),
  );
}

/**
 * The seq of a series' last report, other than `except`. One that lies in the future was filed while the clock was
 * ahead, so it is the last only if it was also filed last.
 */
function lastReport(seriesId: Query, now: Date, except = 0): Query {
  const others = sql`FROM series_points WHERE series_id = ${seriesId} AND report_seq <> ${except}`;
  return sql`SELECT max(report_seq) AS seq FROM series_points WHERE report_seq IN (
    (SELECT report_seq ${others} AND at <= ${now} ORDER BY at DESC, report_seq DESC LIMIT 1),
    (SELECT report_seq ${others} AND at > ${now} ORDER BY at DESC, report_seq DESC LIMIT 1))`;
}

/** The report that would be a series' latest if this one were deleted. */
export async function selectSuccessor(
  db: Sql,
  seriesId: string,
  seq: number,
  now: Date,
): Promise<number | null> {
  const [found] = await db.all<{ seq: number | null }>(lastReport(sql`${seriesId}`, now, seq));
  return found?.seq ?? null;
}

/** Finds the latest report again, and the last filed, for each series where that was among these deleted ones. */
export async function refreshLatest(
  db: Sql,
  agents: string[],
  deletedSeqs: number[],
  now: Date,
): Promise<void> {
  await db.run(sql`UPDATE series SET (latest_seq, latest_at, latest_status) = (
      SELECT p.report_seq, p.at, r.status FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq
      WHERE p.report_seq = (${lastReport(sql`series.id`, now)})
    ) WHERE ${db.isIn(sql`agent_name`, agents)} AND ${db.isIn(sql`latest_seq`, deletedSeqs)}`);
  await db.run(sql`UPDATE series SET filed_seq = (SELECT max(report_seq) FROM series_points WHERE series_id = series.id)
    WHERE ${db.isIn(sql`agent_name`, agents)} AND ${db.isIn(sql`filed_seq`, deletedSeqs)}`);
}
