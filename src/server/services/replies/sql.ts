import { where, sql, type Query, type Sql } from "@/server/platform/db/sql";
import type { Reply } from "@/server/platform/generated/sqlite/client";

// These run inside the shared commit, and for each of a thousand waiting calls.

export type ReplyRow = Reply & { question: string | null; email: string | null };

export interface ReplyQuery {
  agent_name: string;
  /** The notes on a report, and the outcome of the question that it asks. */
  about?: { report_id: string; question_id: string | null };
  onlyNew?: boolean;
  above?: number;
  below?: number;
  oldestFirst?: boolean;
  limit: number;
}

const REPLIES = sql`SELECT r.*, q.text AS question, u.email FROM replies r
  LEFT JOIN questions q ON q.id = r.question_id LEFT JOIN users u ON u.id = r.author_id`;

export function selectReplies(db: Sql, query: ReplyQuery): Promise<ReplyRow[]> {
  const { agent_name, about, onlyNew, above, below, oldestFirst, limit } = query;
  return db.all(
    sql`${REPLIES} ${where([
      // The report is known to be this agent's. Naming the agent too would have all its replies scanned.
      about
        ? sql`(r.report_id = ${about.report_id} OR r.question_id = ${about.question_id})`
        : sql`r.agent_name = ${agent_name}`,
      onlyNew && sql`r.first_given_at IS NULL`,
      above !== undefined && sql`r.seq > ${above}`,
      below !== undefined && sql`r.seq < ${below}`,
    ])} ORDER BY ${oldestFirst ? sql`r.seq` : sql`r.seq DESC`} LIMIT ${limit}`,
  );
}

export function selectRepliesBy(db: Sql, column: "id" | "given_with", values: string[]): Promise<ReplyRow[]> {
  const named: Query = column === "id" ? sql`r.id` : sql`r.given_with`;
  return db.all(sql`${REPLIES} WHERE ${db.isIn(named, values)} ORDER BY r.seq`);
}

export async function markGiven(db: Sql, ids: string[], now: Date, receiptId: string | null): Promise<void> {
  await db.run(sql`UPDATE replies SET first_given_at = ${now}, given_with = ${receiptId}
    WHERE ${db.isIn(sql`id`, ids)}`);
}
