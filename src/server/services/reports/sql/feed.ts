import { join, raw, sql, where, type Query, type Sql } from "@/server/platform/db/sql";
import type { Report } from "@/server/platform/generated/sqlite/client";
import { indexFor, narrowByTime, splitByAgent, type Span } from "./feed-plan";
import { namespaceIn, type FeedQuery } from "./feed-query";
import { matchBacklog, selectSearchState } from "./search-backlog";
import { typeCondition } from "./type-condition";
import { findUnread } from "./unread";

export type SummaryRow = Omit<Report, "payload" | "namespace">;

const SUMMARY = raw(`r.seq, r.id, r.agent_name, r.user_id, r.report_type, r.subject, r.title, r.status,
  r.display_hint, r.schema_version, r.period_start, r.period_end, r.created_at, r.pinned, r.size_bytes,
  r.search_slices, r.preview`);

/** What folding needs of a report. `is_quoted` is 1 if an attention item or a question points to it. */
export type OutlineRow = Pick<
  Report,
  "seq" | "agent_name" | "report_type" | "subject" | "title" | "status" | "pinned" | "created_at"
> &
  Pick<Report, "period_start" | "period_end"> & { is_quoted: number };

const OUTLINE = raw(`r.seq, r.agent_name, r.report_type, r.subject, r.title, r.status, r.pinned, r.created_at,
  r.period_start, r.period_end, CASE WHEN EXISTS (SELECT 1 FROM attention_items WHERE report_id = r.id)
    OR EXISTS (SELECT 1 FROM question_reports WHERE report_seq = r.seq) THEN 1 ELSE 0 END AS is_quoted`);

export function selectFeed(db: Sql, query: FeedQuery): Promise<SummaryRow[]> {
  return selectMatching(db, query, SUMMARY);
}

export function selectOutlines(db: Sql, query: FeedQuery): Promise<OutlineRow[]> {
  return selectMatching(db, query, OUTLINE);
}

async function selectMatching<Row extends { seq: number }>(
  db: Sql,
  query: FeedQuery,
  columns: Query,
): Promise<Row[]> {
  if (query.agents?.length === 0 || query.terms?.length === 0) return [];
  const span = await narrowByTime(db, query);
  const unread = query.unreadBy === undefined ? null : await findUnread(db, query.unreadBy, query, span);
  if (unread) span.above = unread.above;
  // A search takes several queries, and reports are filed between them. Without one ceiling for all, the last
  // could find a newer report than one that the first came too soon for, and a cursor would pass that one by.
  const state = query.terms && (await selectSearchState(db));
  if (state) span.below = Math.min(span.below, state.newest + 1);
  const { above, below } = query.terms ? await startAtNearest(db, query, span) : span;
  const order = raw(query.oldestFirst ? "ASC" : "DESC");

  // Only seqs are sorted; the rows that made the page are read afterwards.
  function select(from: Query, seq: Query, match?: Query): Promise<Row[]> {
    const pages = (match ? [query] : splitByAgent(db, query)).map(
      (part) => sql`SELECT * FROM (SELECT ${seq} FROM ${from}
        ${where([match, sql`${seq} > ${above}`, sql`${seq} < ${below}`, ...filters(db, part), unread?.condition])}
        ORDER BY ${seq} ${order} LIMIT ${query.limit}) page`,
    );
    return db.all(sql`SELECT ${columns} FROM agent_reports r WHERE r.seq IN (${join(pages, " UNION ALL ")})
      ORDER BY r.seq ${order} LIMIT ${query.limit}`);
  }

  if (!query.terms) {
    const index = unread?.isList ? sql`` : await indexFor(db, query);
    return select(sql`agent_reports r ${index}`, sql`r.seq`);
  }

  const selectLarge = (match: Query): Promise<Row[]> => select(sql`agent_reports r`, sql`r.seq`, match);
  // First, so that a report that leaves the backlog meanwhile is found in the index.
  const waiting = state?.hasBacklog ? await selectLarge(matchBacklog(db, query.terms)) : [];
  const whole = await db.search.match(query.terms, query.agents);
  const indexed = await Promise.all([
    select(whole.from, whole.seq, whole.where),
    selectLarge(sql`r.seq IN (${db.search.matchSliced(query.terms)})`),
  ]);
  const found = new Map([waiting, ...indexed].flat().map((row) => [row.seq, row]));
  return [...found.values()]
    .sort((a, b) => (query.oldestFirst ? a.seq - b.seq : b.seq - a.seq))
    .slice(0, query.limit);
}

/** Starts a search at the nearest report that its filters let through, so that it passes over no others to get there. */
async function startAtNearest(db: Sql, query: FeedQuery, span: Span): Promise<Span> {
  const conditions = filters(db, query).filter(Boolean);
  if (conditions.length === 0) return span;
  const [nearest] = await db.all<{
    seq: number;
  }>(sql`SELECT r.seq FROM agent_reports r ${await indexFor(db, query)}
    ${where([sql`r.seq > ${span.above}`, sql`r.seq < ${span.below}`, ...conditions])}
    ORDER BY r.seq ${raw(query.oldestFirst ? "ASC" : "DESC")} LIMIT 1`);
  if (!nearest) return { above: span.above, below: span.above };
  return query.oldestFirst ? { ...span, above: nearest.seq - 1 } : { ...span, below: nearest.seq + 1 };
}

function filters(db: Sql, query: FeedQuery): Parameters<typeof where>[0] {
  const { agents, type, subject, status, pinned, since, until } = query;
  const namespace = namespaceIn(query);
  return [
    // One name is hidden in a subquery. For a busy agent, PostgreSQL would otherwise read through everyone's reports.
    agents?.length === 1
      ? sql`r.agent_name = (SELECT ${agents[0]})`
      : agents && db.isIn(sql`r.agent_name`, agents),
    namespace !== undefined && sql`r.namespace = ${namespace}`,
    // The namespace alone decides `ops.*`, and its indexes then need no look at the rows.
    type !== `${namespace}.*` && typeCondition(sql`r.report_type`, type),
    subject === null ? sql`r.subject IS NULL` : subject && sql`r.subject = ${subject}`,
    pinned !== undefined && (pinned ? sql`r.pinned AND r.pinned = TRUE` : sql`NOT r.pinned`),
    status && sql`r.status = ${status}`,
    // Spelled out, so that the planner sees that the partial indexes apply.
    status && status !== "ok" && sql`r.status <> 'ok'`,
    // Wrapped, so that the planner keeps to an index in seq order.
    since && sql`coalesce(r.created_at, NULL) >= ${since}`,
    until && sql`coalesce(r.created_at, NULL) < ${until}`,
  ];
}

export function selectSummaries(db: Sql, seqs: number[]): Promise<SummaryRow[]> {
  return db.all(sql`SELECT ${SUMMARY} FROM agent_reports r WHERE ${db.isIn(sql`r.seq`, seqs)}`);
}

export async function selectSummary(db: Sql, id: string): Promise<SummaryRow | undefined> {
  return (await db.all<SummaryRow>(sql`SELECT ${SUMMARY} FROM agent_reports r WHERE r.id = ${id}`))[0];
}

export async function selectPayload(db: Sql, seq: number): Promise<string | undefined> {
  return (await db.all<{ payload: string }>(sql`SELECT payload FROM agent_reports WHERE seq = ${seq}`))[0]
    ?.payload;
}
