import { type Query, sql, type Sql, where } from "@/server/platform/db/sql";
import { seenSeq } from "@/server/services/catch-up/read-state";
import type { Span } from "./feed-plan";
import type { FeedQuery } from "./feed-query";

/** Up to this many unread reports are quicker to list from their series than to find among those that are read. */
const FEW_UNREAD = 2000;
const FEW_SERIES = 10_000;

interface Unread {
  /** Whether `r` is unread. */
  condition: Query;
  /** The condition lists its reports, so no index is needed to find them. */
  isList: boolean;
  /** No unread report has this seq or a lower one. */
  above: number;
}

export async function findUnread(
  db: Sql,
  userId: string,
  { agents }: FeedQuery,
  span: Span,
): Promise<Unread> {
  const [user] = await db.all<{ seq: number }>(
    sql`SELECT caught_up_seq AS seq FROM users WHERE id = ${userId}`,
  );
  const above = Math.max(span.above, user?.seq ?? 0);
  const seqs = await listUnread(db, userId, agents, { ...span, above });
  const condition = seqs
    ? db.isIn(sql`r.seq`, seqs)
    : sql`r.seq > (SELECT ${seenSeq(userId, sql`p.series_id`)} FROM series_points p WHERE p.report_seq = r.seq)`;
  return { condition, isList: seqs !== null, above };
}

/** Null if there are too many of them, or too many series to look in. */
async function listUnread(
  db: Sql,
  userId: string,
  agents: FeedQuery["agents"],
  span: Span,
): Promise<number[] | null> {
  const hasFiled = where([agents && db.isIn(sql`s.agent_name`, agents), sql`s.filed_seq > ${span.above}`]);
  const beyond = await db.all(sql`SELECT 1 FROM series s ${hasFiled} LIMIT 1 OFFSET ${FEW_SERIES}`);
  if (beyond.length > 0) return null;

  const found = await db.all<{
    seq: number;
  }>(sql`SELECT p.report_seq AS seq FROM series s CROSS JOIN series_points p
    ${hasFiled} AND p.series_id = s.id AND p.report_seq > ${seenSeq(userId, sql`s.id`)} AND p.report_seq < ${span.below}
    LIMIT ${FEW_UNREAD + 1}`);
  return found.length > FEW_UNREAD ? null : found.map(({ seq }) => seq);
}

interface ReadState {
  seq: number;
  series_id: string;
  /** Null for an agent, which has nothing unread. */
  seen_seq: number | null;
}

/** Each report's series, and how far a person has read it. A report that is in no series is left out. */
export async function selectReadState(
  db: Sql,
  userId: string | null,
  seqs: number[],
): Promise<Map<number, ReadState>> {
  const rows = await db.all<ReadState>(sql`SELECT p.report_seq AS seq, p.series_id,
    ${seenSeq(userId, sql`p.series_id`)} AS seen_seq FROM series_points p WHERE ${db.isIn(sql`p.report_seq`, seqs)}`);
  return new Map(rows.map((row) => [row.seq, row]));
}
