import { join, sql, type Query, type Sql } from "@/server/platform/db/sql";

export async function selectSearchState(db: Sql): Promise<{ newest: number; hasBacklog: boolean }> {
  const [state] = await db.all<{ newest: number | null; waiting: number | null }>(sql`SELECT
    (SELECT max(seq) FROM agent_reports) AS newest, (SELECT max(report_seq) FROM search_backlog) AS waiting`);
  return { newest: state?.newest ?? 0, hasBacklog: Boolean(state?.waiting) };
}

/** Whether `r` is a large report that is still being indexed, and has every term in the index or in its backlog. */
export function matchBacklog(db: Sql, terms: string[]): Query {
  const hasTerm = (term: string): Query => sql`(r.seq IN (${db.search.matchSliced([term])}) OR EXISTS (
    SELECT 1 FROM search_backlog b WHERE b.report_seq = r.seq
    AND ' ' || b.terms LIKE ${`% ${term.replace(/[!%_]/g, "!$&")}%`} ESCAPE '!'))`;
  return join([sql`r.seq IN (SELECT report_seq FROM search_backlog)`, ...terms.map(hasTerm)], " AND ");
}
