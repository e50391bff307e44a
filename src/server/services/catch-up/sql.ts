import { HOURLY } from "@/core/catch-up/rank";
import { ITEMS_A_CAUSE } from "@/core/catch-up/sections";
import type { Status } from "@/core/report/vocabulary";
import { type Query, raw, sql, type Sql, where } from "@/server/platform/db/sql";
import type { Series, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { ItemRow } from "@/server/services/attention/sql";
import { seenSeq } from "./read-state";
import type { Span } from "./span";

/** Whose catch-up it is, and of what. */
export interface Scope {
  span: Span;
  /** Null for an agent. */
  userId: string | null;
  /** Null for every agent. Never empty. */
  agents: readonly string[] | null;
}

type SeriesName = Pick<Series, "agent_name" | "report_type" | "subject">;

/** A series, with the seqs of its reports at the edges of a span. */
export interface SeriesEdges extends SeriesName, Pick<Series, "id" | "latest_seq"> {
  muted: number;
  /** 1 or 0. */
  is_hourly: number;
  /** The last that was filed before the span. */
  before_seq: number | null;
  /** The first that was filed after the span began. It may lie beyond the span's end. */
  first_seq: number | null;
  last_seq: number | null;
}

/** The next series by name. Each costs four look-ups in an index, however many reports it has. */
export function selectEdges(
  db: Sql,
  { span, userId, agents }: Scope,
  after: SeriesName | undefined,
  limit: number,
): Promise<SeriesEdges[]> {
  const from = sql`CAST(${span.from.seq} AS INTEGER)`;
  const above = span.unreadOnly ? sql`coalesce(${seenSeq(userId, sql`s.id`)}, ${from})` : from;
  const nearest = (bound: Query, order: "ASC" | "DESC"): Query => sql`(SELECT report_seq
    FROM series_points ${db.byIndex("series_points_series_id_report_seq_idx")}
    WHERE series_id = listed.id AND report_seq ${bound} ORDER BY report_seq ${raw(order)} LIMIT 1)`;

  return db.all(sql`WITH listed AS MATERIALIZED (
      SELECT s.id, s.agent_name, s.report_type, s.subject, s.latest_seq, ${above} AS above FROM series s ${where(
        [
          sql`NOT s.archived`,
          agents && db.isIn(sql`s.agent_name`, agents),
          after &&
            sql`(s.agent_name, s.report_type, s.subject) > (${after.agent_name}, ${after.report_type}, ${after.subject})`,
        ],
      )} ORDER BY s.agent_name, s.report_type, s.subject LIMIT ${limit}
    )
    SELECT id, agent_name, report_type, subject, latest_seq,
      (SELECT count(*) FROM series_visits WHERE user_id = ${userId} AND series_id = listed.id AND muted) AS muted,
      CASE WHEN (SELECT at FROM series_points ${db.byIndex("series_points_series_id_report_seq_idx")}
        WHERE series_id = listed.id AND report_seq <= ${span.to.seq} ORDER BY report_seq DESC
        LIMIT 1 OFFSET ${HOURLY.reports - 1}) >= ${new Date(+span.to.at - HOURLY.within)} THEN 1 ELSE 0 END AS is_hourly,
      ${nearest(sql`<= listed.above`, "DESC")} AS before_seq,
      ${nearest(sql`> listed.above`, "ASC")} AS first_seq,
      ${nearest(sql`<= ${span.to.seq}`, "DESC")} AS last_seq
    FROM listed ORDER BY agent_name, report_type, subject`);
}

/** A report, without its payload. */
export interface Point extends Pick<
  SeriesPoint,
  "report_seq" | "period" | "report_count" | "flagged_count" | "latest_seq" | "metrics" | "version"
> {
  status: Status;
  created_at: Date;
  preview: string;
}

export async function selectPointsBySeq(db: Sql, seqs: number[]): Promise<Point[]> {
  if (seqs.length === 0) return [];
  return db.all(sql`SELECT p.report_seq, p.period, p.report_count, p.flagged_count, p.latest_seq, p.metrics, p.version,
      r.status, r.created_at, r.preview
    FROM series_points p JOIN agent_reports r ON r.seq = p.report_seq WHERE ${db.isIn(sql`p.report_seq`, seqs)}`);
}

/** How many of a series' newest reports are searched for a correction. */
const MOST_SEARCHED = 200;

/** The seqs of a span's newest report that changed the numbers of an earlier period, and of that period's before the span. */
export async function selectCorrection(
  db: Sql,
  seriesId: string,
  { first, last }: { first: number; last: number },
): Promise<{ after: number; before: number } | undefined> {
  const ofPeriod = (upTo: number): Query => sql`(SELECT o.report_seq
    FROM series_points o ${db.byIndex("series_points_series_id_period_report_seq_idx")}
    WHERE o.series_id = ${seriesId} AND o.period = recent.period AND o.report_seq <= ${upTo}
    ORDER BY o.report_seq DESC LIMIT 1)`;
  const [found] = await db.all<{ after: number; before: number }>(sql`WITH recent AS MATERIALIZED (
      SELECT report_seq, period, latest_seq FROM series_points ${db.byIndex("series_points_series_id_report_seq_idx")}
      WHERE series_id = ${seriesId} AND report_seq >= ${first} AND report_seq <= ${last}
      ORDER BY report_seq DESC LIMIT ${MOST_SEARCHED}
    ), pairs AS MATERIALIZED (
      SELECT report_seq AS "after", ${ofPeriod(first - 1)} AS "before" FROM recent
      WHERE latest_seq IS NOT NULL AND report_seq = ${ofPeriod(last)}
    )
    SELECT * FROM pairs WHERE (SELECT metrics FROM series_points WHERE report_seq = pairs."after")
      <> (SELECT metrics FROM series_points WHERE report_seq = pairs."before")
    ORDER BY "after" DESC LIMIT 1`);
  return found;
}

/** Beyond this many closed items in a span, the older ones are neither listed nor counted. */
const MOST_CLOSED = 10_000;

type ClosedRow = ItemRow & { times: number; total: number };

/**
 * Items that closed in a span, errors first. Every cause gets one place before any gets a second, so that a series
 * that fails every minute hides no other. An answered question is no incident, nor is what a person dismissed news to them.
 */
export function selectClosedItems(
  db: Sql,
  { span, userId, agents }: Scope,
  limit: number,
): Promise<ClosedRow[]> {
  return db.all(sql`WITH closed AS MATERIALIZED (
      SELECT i.seq, i.series_id, i.kind, i.rule_id, i.severity, i.closed_at FROM attention_items i ${where([
        sql`i.closed_at > ${span.from.at} AND i.closed_at <= ${span.to.at}`,
        sql`i.resolution IN ('recovered', 'dismissed', 'expired')`,
        sql`NOT EXISTS (SELECT 1 FROM series s WHERE s.id = i.series_id AND s.archived)`,
        agents && db.isIn(sql`i.agent_name`, agents),
        span.unreadOnly &&
          sql`NOT EXISTS (SELECT 1 FROM series_visits v
              WHERE v.user_id = ${userId} AND v.series_id = i.series_id AND v.seen_at >= i.closed_at)
            AND (i.dismissed_by IS NULL OR i.dismissed_by <> (SELECT email FROM users WHERE id = ${userId}))`,
      ])} ORDER BY i.closed_at DESC LIMIT ${MOST_CLOSED}
    ), ranked AS (
      SELECT seq, severity, closed_at, count(*) OVER cause AS times,
        row_number() OVER (cause ORDER BY severity, closed_at DESC, seq DESC) AS place
      FROM closed WINDOW cause AS (PARTITION BY series_id, kind, rule_id)
    ), chosen AS (
      SELECT * FROM ranked WHERE place <= ${ITEMS_A_CAUSE} ORDER BY place, severity, closed_at DESC LIMIT ${limit}
    )
    SELECT i.*, c.times, (SELECT count(*) FROM closed) AS total FROM chosen c JOIN attention_items i ON i.seq = c.seq
    ORDER BY i.severity, i.closed_at DESC, i.seq DESC`);
}
