import { sql, where, type Sql } from "@/server/platform/db/sql";
import type { Report, RowChunk, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { PointPosition } from "@/server/services/series/sql/points";

export type IndexablePoint = Pick<SeriesPoint, "report_seq" | "at" | "period"> &
  Pick<Report, "id" | "size_bytes" | "period_start" | "period_end">;

/** A series' reports, newest first. */
export function selectSeriesPoints(
  db: Sql,
  range: { series_id: string; before?: PointPosition; since?: Date; limit: number },
): Promise<IndexablePoint[]> {
  const { series_id, before, since, limit } = range;
  return db.all(sql`SELECT p.report_seq, p.at, p.period, r.id, r.size_bytes, r.period_start, r.period_end
    FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq
    ${where([
      sql`p.series_id = ${series_id}`,
      before && sql`(p.at, p.report_seq) < (${before.at}, ${before.report_seq})`,
      since && sql`p.at >= ${since}`,
    ])} ORDER BY p.at DESC, p.report_seq DESC LIMIT ${limit}`);
}

/** Seqs are never reused, so `count` and `seqs` together change whenever a report comes or goes. */
export async function selectSeriesSize(
  db: Sql,
  series_id: string,
): Promise<{ count: number; seqs: number; bytes: number }> {
  const [size] = await db.all<{ count: number; seqs: number; bytes: number }>(
    sql`SELECT count(*) AS count, coalesce(sum(p.report_seq), 0) AS seqs, coalesce(sum(r.size_bytes), 0) AS bytes
    FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq WHERE p.series_id = ${series_id}`,
  );
  return size ?? { count: 0, seqs: 0, bytes: 0 };
}

interface ChunkRow {
  report_seq: number;
  /** Null for a report that lacks the table. */
  content: string | null;
}

/** These reports' chunks of one table: all of them, or the one that holds `hash`. */
export function selectChunks(db: Sql, seqs: number[], field: string, hash?: number): Promise<ChunkRow[]> {
  if (hash === undefined) {
    return db.all(sql`SELECT report_seq, content FROM row_chunks
      WHERE ${db.isIn(sql`report_seq`, seqs)} AND field = ${field} ORDER BY report_seq, last_hash`);
  }
  // One seek in the primary key for each report, and no other chunk is read.
  return db.all(sql`SELECT p.report_seq, (
      SELECT c.content FROM row_chunks c
      WHERE c.report_seq = p.report_seq AND c.field = ${field} AND c.last_hash >= ${hash}
      ORDER BY c.last_hash LIMIT 1
    ) AS content FROM series_points p WHERE ${db.isIn(sql`p.report_seq`, seqs)}`);
}

export type TableRow = Pick<RowChunk, "report_seq" | "field" | "position">;

export function selectTables(db: Sql, seqs: number[]): Promise<TableRow[]> {
  return db.all(sql`SELECT report_seq, field, position FROM row_chunks
    WHERE ${db.isIn(sql`report_seq`, seqs)} AND first_hash = 0 ORDER BY position`);
}

export function selectReportsAfter(
  db: Sql,
  seq: number,
  limit: number,
): Promise<Pick<Report, "seq" | "size_bytes">[]> {
  return db.all(
    sql`SELECT seq, size_bytes FROM agent_reports WHERE seq > ${seq} ORDER BY seq LIMIT ${limit}`,
  );
}

export type SourceRow = Pick<Report, "seq" | "report_type" | "display_hint" | "payload"> &
  Pick<SeriesPoint, "series_id">;

/** Those of these reports that are in a series. */
export function selectSources(db: Sql, seqs: number[]): Promise<SourceRow[]> {
  return db.all(sql`SELECT r.seq, r.report_type, r.display_hint, r.payload, p.series_id
    FROM agent_reports r JOIN series_points p ON p.report_seq = r.seq WHERE ${db.isIn(sql`r.seq`, seqs)}`);
}

/** Replaces these reports' chunks, leaving out any report that has been deleted since they were made. */
export async function replaceChunks(db: Sql, seqs: number[], chunks: RowChunk[]): Promise<void> {
  const stored = await db.all<{ seq: number }>(
    sql`SELECT seq FROM agent_reports WHERE ${db.isIn(sql`seq`, seqs)}`,
  );
  const remaining = new Set(stored.map(({ seq }) => seq));
  await db.run(sql`DELETE FROM row_chunks WHERE ${db.isIn(sql`report_seq`, seqs)}`);
  await db.insert(
    "row_chunks",
    chunks.filter(({ report_seq }) => remaining.has(report_seq)),
  );
}

export async function selectProgress(db: Sql): Promise<number> {
  const [progress] = await db.all<{ report_seq: number }>(sql`SELECT report_seq FROM row_index_progress`);
  return progress?.report_seq ?? 0;
}

export async function saveProgress(db: Sql, report_seq: number): Promise<void> {
  const onConflict = "ON CONFLICT (id) DO UPDATE SET report_seq = excluded.report_seq";
  await db.insert("row_index_progress", [{ id: 1, report_seq }], onConflict);
}
