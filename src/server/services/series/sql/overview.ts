import { join, sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import { isNewTo, isOpenItem, seriesColumns, type SeriesRow, troubleOf, type Viewer } from "./lists";

interface AgentsQuery {
  agents: readonly string[] | null;
  archived: boolean;
  search?: string;
  after?: string;
  limit: number;
}

/** The next agents that have anything to show. */
export function selectOverviewAgents(
  db: Sql,
  query: AgentsQuery,
): Promise<{ name: string; owner_id: string }[]> {
  const { agents, archived, search, after, limit } = query;
  return db.all(
    sql`SELECT a.name, a.owner_id FROM agents a ${where([
      agents && db.isIn(sql`a.name`, agents),
      after && sql`a.name > ${after}`,
      search && sql`replace(a.name, ${search}, '') <> a.name`,
      sql`EXISTS (SELECT 1 FROM ${seriesOf(db, sql`a.name`, archived)})`,
    ])} ORDER BY a.name LIMIT ${limit}`,
  );
}

/** One agent's active series, or its archived ones, as one reader sees them. */
export interface Scope {
  viewer: Viewer;
  agent: string;
  archived: boolean;
}

/** An agent may have thousands of series, so they are counted and ranked from an index alone. */
function seriesOf(db: Sql, agent: Query, archived: boolean): Query {
  return sql`series s ${db.byIndex("series_overview_idx")}
    WHERE s.agent_name = ${agent} AND s.archived = ${archived} AND s.filed_seq IS NOT NULL`;
}

function troubleIn({ viewer, agent }: Scope): Query {
  return troubleOf(
    sql`s.id IN (SELECT series_id FROM attention_items WHERE agent_name = ${agent} AND ${isOpenItem(viewer)})`,
  );
}

export interface TypeRow {
  report_type: string;
  series_count: number;
  troubled_count: number;
  new_count: number;
  /** Of all the agent's types, not only those given. */
  type_count: number;
  series_in_agent: number;
  new_in_agent: number;
}

/** An agent's first few types: the troubled ones, then those with the newest news, then by name. */
export function selectOverviewTypes(db: Sql, scope: Scope, limit: number): Promise<TypeRow[]> {
  return db.all(sql`WITH types AS MATERIALIZED (
      SELECT s.report_type, count(*) AS series_count, max(s.filed_seq) AS filed_seq,
        count(*) FILTER (WHERE ${troubleIn(scope)} > 0) AS troubled_count,
        count(*) FILTER (WHERE s.latest_status = 'error') AS error_count,
        count(*) FILTER (WHERE ${isNewTo(scope.viewer)} = 1) AS new_count
      FROM ${seriesOf(db, sql`${scope.agent}`, scope.archived)} GROUP BY s.report_type
    )
    SELECT report_type, series_count, troubled_count, new_count, (SELECT count(*) FROM types) AS type_count,
      (SELECT CAST(sum(new_count) AS INTEGER) FROM types) AS new_in_agent,
      (SELECT CAST(sum(series_count) AS INTEGER) FROM types) AS series_in_agent
    FROM types ORDER BY error_count > 0 DESC, troubled_count > 0 DESC,
      CASE WHEN new_count > 0 THEN filed_seq ELSE 0 END DESC, report_type LIMIT ${limit}`);
}

/** A type's first few series: the troubled ones, then the new ones, then the newest. */
export function selectCardSeries(db: Sql, scope: Scope, type: TypeRow, limit: number): Promise<SeriesRow[]> {
  const [trouble, isNew] = [troubleIn(scope), isNewTo(scope.viewer)];
  const ofType = sql`${seriesOf(db, sql`${scope.agent}`, scope.archived)} AND s.report_type = ${type.report_type}`;
  const first = (count: number, condition: Query, order = sql`s.filed_seq DESC`): Query =>
    sql`SELECT * FROM (SELECT s.id FROM ${ofType} AND ${condition} ORDER BY ${order} LIMIT ${Math.min(count, limit)}) ids`;

  // Only these can be among the first, and the search for each ends as soon as it has them all.
  const candidates = [
    first(type.troubled_count, sql`${trouble} > 0`, sql`${trouble} DESC, ${isNew} DESC, s.filed_seq DESC`),
    first(type.new_count, sql`${isNew} = 1`),
    first(limit, sql`TRUE`),
  ];
  return db.all(sql`SELECT ${seriesColumns(scope.viewer)} FROM series s WHERE s.id IN (${join(candidates, " UNION ")})
    ORDER BY trouble DESC, is_new DESC, s.filed_seq DESC LIMIT ${limit}`);
}
