import type { TypePattern } from "@/core/report/filters";
import { sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { typeCondition } from "@/server/services/reports/sql/type-condition";

/** A series that has a report. */
export type SeriesRow = Pick<
  Series,
  "id" | "agent_name" | "report_type" | "subject" | "archived" | "settings" | "report_count"
> & {
  latest_seq: number;
  filed_seq: number;
  /** 1 or 0, as is `is_muted`. */
  is_new: number;
  is_muted: number;
  /** The kind of one of its open attention items that is not snoozed. */
  open_kind: string | null;
  trouble: number;
};

export interface Viewer {
  /** Null for an agent. */
  userId: string | null;
  now: Date;
}

export const isOpenItem = ({ now }: Viewer): Query =>
  sql`closed_at IS NULL AND (snoozed_until IS NULL OR snoozed_until <= ${now})`;

/** The one ranking of how troubled the series `s` is. */
export const troubleOf = (hasOpenItem: Query): Query => sql`CASE WHEN s.latest_status = 'error' THEN 2
  WHEN s.latest_status = 'warning' OR ${hasOpenItem} THEN 1 ELSE 0 END`;

/** 1 if the viewer has yet to read what the series `s` filed last, and has not muted it. */
export const isNewTo = ({ userId }: Viewer): Query => sql`CASE
  WHEN s.filed_seq > (SELECT caught_up_seq FROM users WHERE id = ${userId}) AND NOT EXISTS (
    SELECT 1 FROM series_visits WHERE user_id = ${userId} AND series_id = s.id AND (muted OR seen_seq >= s.filed_seq))
  THEN 1 ELSE 0 END`;

/** A `SeriesRow`, from the series `s`. */
export function seriesColumns(viewer: Viewer): Query {
  const openItems = sql`FROM attention_items WHERE series_id = s.id AND ${isOpenItem(viewer)}`;
  return sql`s.id, s.agent_name, s.report_type, s.subject, s.archived, s.settings, s.report_count, s.latest_seq,
    s.filed_seq, ${isNewTo(viewer)} AS is_new, (SELECT min(kind) ${openItems}) AS open_kind,
    ${troubleOf(sql`EXISTS (SELECT 1 ${openItems})`)} AS trouble,
    (SELECT count(*) FROM series_visits WHERE user_id = ${viewer.userId} AND series_id = s.id AND muted) AS is_muted`;
}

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
    sql`SELECT ${seriesColumns(query.viewer)} FROM series s ${where([
      sql`s.latest_seq IS NOT NULL`,
      agents && db.isIn(sql`s.agent_name`, agents),
      typeCondition(sql`s.report_type`, type),
      subject !== undefined && sql`s.subject = ${subject}`,
      archived !== undefined && sql`s.archived = ${archived}`,
      after && sql`(s.agent_name, s.report_type, s.subject) > (${after[0]}, ${after[1]}, ${after[2]})`,
    ])} ORDER BY s.agent_name, s.report_type, s.subject LIMIT ${query.limit}`,
  );
}
