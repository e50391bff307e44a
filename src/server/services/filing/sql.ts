import { sql, type Sql } from "@/server/platform/db/sql";
import type { Agent, IdempotencyKey, Report } from "@/server/platform/generated/sqlite/client";

// The statements of the shared commit. It runs for every report, where Prisma's overhead would be most of the cost.

export type FilingAgent = Pick<Agent, "name" | "uid" | "owner_id"> & {
  /** Whether any webhook asks for new reports. It is read here to save the commit a statement. */
  has_followers: boolean | number;
  /** Whether it has replies that it has not been given. Read here for the same reason. */
  has_replies: boolean | number;
};

export function selectAgents(db: Sql, names: string[]): Promise<FilingAgent[]> {
  return db.all(sql`SELECT name, uid, owner_id,
    EXISTS (SELECT 1 FROM webhooks WHERE report_types <> '[]') AS has_followers,
    EXISTS (SELECT 1 FROM replies WHERE agent_name = agents.name AND first_given_at IS NULL) AS has_replies
    FROM agents WHERE ${db.isIn(sql`name`, names)}`);
}

/** Every stored pairing of these agents and keys. */
export async function selectIdempotencyKeys(
  db: Sql,
  agents: string[],
  keys: string[],
): Promise<IdempotencyKey[]> {
  if (keys.length === 0) return [];
  return db.all(
    sql`SELECT * FROM idempotency_keys WHERE ${db.isIn(sql`agent_name`, agents)} AND ${db.isIn(sql`key`, keys)}`,
  );
}

/** Notes how far the clock is behind the newest report, if it is. Lists by time depend on it. */
export async function recordClockStep(db: Sql, now: Date): Promise<void> {
  const [newest] = await db.all<{ created_at: Date }>(
    sql`SELECT created_at FROM agent_reports ORDER BY created_at DESC LIMIT 1`,
  );
  const step = newest ? +newest.created_at - +now : 0;
  if (step > 0)
    await db.run(sql`UPDATE store SET clock_step_back_ms = ${step} WHERE clock_step_back_ms < ${step}`);
}

/** Resolves to the reports' seqs, in their order. */
export function insertReports(db: Sql, rows: Omit<Report, "seq">[]): Promise<number[]> {
  return db.append("agent_reports", rows);
}

export async function insertIdempotencyKeys(db: Sql, rows: IdempotencyKey[]): Promise<void> {
  await db.insert("idempotency_keys", rows);
}
