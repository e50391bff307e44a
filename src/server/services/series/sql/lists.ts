import type { TypePattern } from "@/core/report/filters";
import { sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { typeCondition } from "@/server/services/reports/sql/type-condition";

/** A series that has a report. */
export type SeriesRow = Pick<Series, "id" | "agent_name" | "report_type" | "subject" | "archived"> & {
  latest_seq: number;
  /** The last report that the viewer opened. */
  seen_seq: number | null;
  /** The kind of one of its open attention items that is not snoozed. */
  open_kind: string | null;
  trouble: number;
};

export interface Viewer {
  /** Null for an agent. */
  userId: string | null;
  now: Date;
}

/** The one ranking of how troubled a series is, over `columns`. */
const TROUBLE = sql`CASE WHEN latest_status = 'error' THEN 2
  WHEN latest_status = 'warning' OR open_kind IS NOT NULL THEN 1 ELSE 0 END AS trouble`;

const columns = ({
  userId,
  now,
}: Viewer): Query => sql`s.id, s.agent_name, s.report_type, s.subject, s.archived,
  s.latest_seq, s.latest_status, (SELECT seen_seq FROM series_visits WHERE user_id = ${userId} AND series_id = s.id) AS seen_seq,
  (SELECT min(kind) FROM attention_items WHERE series_id = s.id AND closed_at IS NULL
    AND (snoozed_until IS NULL OR snoozed_until <= ${now})) AS open_kind`;

export interface SeriesQuery {
  viewer: Viewer;
  /** Null for every agent. Never empty. */
  agents: readonly string[] | null;
  type: TypePattern;
  subject?: string;
  archived?: boolean;
  after?: [agent: string, type: string, subject: string];
  limit: number;
}

export function selectSeriesPage(db: Sql, query: SeriesQuery): Promise<SeriesRow[]> {
  const { agents, type, subject, archived, after } = query;
  return db.all(
    sql`SELECT *, ${TROUBLE} FROM (SELECT ${columns(query.viewer)} FROM series s ${where([
      sql`s.latest_seq IS NOT NULL`,
      agents && db.isIn(sql`s.agent_name`, agents),
      typeCondition(sql`s.report_type`, type),
      subject !== undefined && sql`s.subject = ${subject}`,
      archived !== undefined && sql`s.archived = ${archived}`,
      after && sql`(s.agent_name, s.report_type, s.subject) > (${after[0]}, ${after[1]}, ${after[2]})`,
    ])} ORDER BY s.agent_name, s.report_type, s.subject LIMIT ${query.limit}) page
    ORDER BY agent_name, report_type, subject`,
  );
}

export interface OverviewQuery {
  viewer: Viewer;
  agents: readonly string[] | null;
  archived: boolean;
  search?: string;
  after?: string;
  limit: number;
}

/** The next agents that have anything to show. */
export function selectOverviewAgents(
  db: Sql,
  query: OverviewQuery,
): Promise<{ name: string; owner_id: string }[]> {
  const { agents, archived, search, after, limit } = query;
  return db.all(
    sql`SELECT a.name, a.owner_id FROM agents a ${where([
      agents && db.isIn(sql`a.name`, agents),
      after && sql`a.name > ${after}`,
      search && sql`replace(a.name, ${search}, '') <> a.name`,
      sql`EXISTS (SELECT 1 FROM series WHERE agent_name = a.name AND archived = ${archived} AND latest_seq IS NOT NULL)`,
    ])} ORDER BY a.name LIMIT ${limit}`,
  );
}

export type OverviewRow = SeriesRow & { series_count: number; troubled_count: number; type_count: number };

/** These agents' first few types, and of each its first few series, the troubled ones first. */
export function selectOverviewSeries(
  db: Sql,
  query: Pick<OverviewQuery, "viewer" | "archived"> & { agents: string[]; types: number; subjects: number },
): Promise<OverviewRow[]> {
  return db.all(sql`WITH listed AS MATERIALIZED (
      SELECT ${columns(query.viewer)} FROM series s
      WHERE ${db.isIn(sql`s.agent_name`, query.agents)} AND s.archived = ${query.archived} AND s.latest_seq IS NOT NULL
    ), rated AS (
      SELECT *, ${TROUBLE} FROM listed
    ), grouped AS (
      SELECT *, row_number() OVER (PARTITION BY agent_name, report_type ORDER BY trouble DESC, subject) AS place,
        count(*) OVER card AS series_count,
        count(nullif(trouble, 0)) OVER card AS troubled_count,
        max(trouble) OVER card AS worst
      FROM rated WINDOW card AS (PARTITION BY agent_name, report_type)
    ), ranked AS (
      SELECT *, dense_rank() OVER (PARTITION BY agent_name ORDER BY worst DESC, report_type) AS type_place,
        count(CASE WHEN place = 1 THEN 1 END) OVER (PARTITION BY agent_name) AS type_count
      FROM grouped WHERE place <= ${query.subjects}
    )
    SELECT * FROM ranked WHERE type_place <= ${query.types} ORDER BY agent_name, report_type, place`);
}
