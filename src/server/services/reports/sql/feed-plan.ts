import { prefixOf } from "@/core/report/filters";
import { sql, type Query, type Sql } from "@/server/platform/db/sql";
import { namespaceIn, type FeedQuery } from "./feed-query";

// How a list finds its page without reading more as the store grows. None of this changes what is found.

/** Up to this many reports of a type or a subject are quicker to read through than each agent's. */
const RARE = 1000;

async function isRare(db: Sql, condition: Query): Promise<boolean> {
  return (
    (await db.all(sql`SELECT 1 FROM agent_reports WHERE ${condition} LIMIT 1 OFFSET ${RARE}`)).length === 0
  );
}

/** Where several indexes apply, SQLite does not know which is the narrowest, and may read through most of the store. */
export async function indexFor(db: Sql, query: FeedQuery): Promise<Query> {
  const { agents, type, subject, status, pinned } = query;
  const byIndex = (columns: string): Query => db.byIndex(`agent_reports_${columns}_seq_idx`);
  if (pinned) return byIndex("pinned");
  if (!db.takesIndexHints || !(agents || subject)) return sql``;
  if (status && status !== "ok") return byIndex(agents ? "agent_name_status" : "status");
  if (subject && (await isRare(db, sql`subject = ${subject}`))) return byIndex("subject");
  if (prefixOf(type) === null && (await isRare(db, sql`report_type = ${type}`)))
    return byIndex("report_type");
  if (!agents) return sql``;
  return byIndex(namespaceIn(query) === undefined ? "agent_name" : "agent_name_namespace");
}

const FEW_AGENTS = 16;

/** PostgreSQL reads one agent's reports in order from an index, but for several it reads through everyone's. */
export function splitByAgent(db: Sql, query: FeedQuery): FeedQuery[] {
  const { agents } = query;
  if (db.takesIndexHints || !agents || agents.length > FEW_AGENTS) return [query];
  return agents.map((agent) => ({ ...query, agents: [agent] }));
}

/** Exclusive bounds on `seq`. */
export interface Span {
  above: number;
  below: number;
}

const LAST_SEQ = 2 ** 31 - 1;

/**
 * Turns a span of time into bounds on seq, so that an old span is found without reading all that came after.
 * Time rises with seq except where the clock stepped back, and the store knows the largest such step.
 */
export async function narrowByTime(
  db: Sql,
  query: Pick<FeedQuery, "since" | "until" | "above" | "below">,
): Promise<Span> {
  const { since, until, above = 0, below = LAST_SEQ } = query;
  if (!since && !until) return { above, below };

  const [store] = await db.all<{ slack: number }>(sql`SELECT clock_step_back_ms AS slack FROM store`);
  const slack = store?.slack ?? 0;
  const nearest = async (condition: Query): Promise<number | undefined> =>
    (await db.all<{ seq: number }>(sql`SELECT seq FROM agent_reports WHERE ${condition} LIMIT 1`))[0]?.seq;

  const before =
    since && (await nearest(sql`created_at < ${new Date(+since - slack)} ORDER BY created_at DESC`));
  const after =
    until && (await nearest(sql`created_at >= ${new Date(+until + slack)} ORDER BY created_at ASC`));
  return { above: Math.max(above, before ?? 0), below: Math.min(below, after ?? LAST_SEQ) };
}
