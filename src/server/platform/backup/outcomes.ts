import { sql, type Sql } from "@/server/platform/db/sql";
import type { Grants, Row } from "./grants";

// An agent may have acted on an answer that came after the backup. Asked again, a person might answer otherwise.

function byColumn(rows: Row[] = [], column: string): Map<unknown, Row> {
  return new Map(rows.map((row) => [row[column], row]));
}

/** Under its own number, so that an agent's cursor neither skips nor repeats it. */
async function copyReply(db: Sql, reply: Row): Promise<void> {
  // Its author may have joined after the backup.
  const [author] = await db.all<Row>(sql`SELECT id FROM users WHERE id = ${reply.author_id ?? null}`);
  await db.insert("replies", [{ ...reply, author_id: author?.id ?? null }]);
}

/** Closes the questions that have closed since the backup, each with its reply, and names them. */
export async function carryOverOutcomes(db: Sql, later: Grants[]): Promise<string[]> {
  const stores = later
    .filter((grants) => grants.has("questions"))
    .map((grants) => ({
      questions: byColumn(grants.get("questions"), "id"),
      replies: byColumn(grants.get("replies"), "question_id"),
    }));
  if (stores.length === 0) return [];

  const closed: string[] = [];
  const open = await db.all<{ id: string; report_id: string }>(
    sql`SELECT id, report_id FROM questions WHERE state = 'open' ORDER BY id`,
  );
  for (const { id, report_id } of open) {
    const knowing = stores.filter(({ questions }) => questions.has(id));
    const closing = knowing.find(({ questions }) => questions.get(id)?.state !== "open");
    if (knowing.length > 0 && !closing) continue;

    // One that no store has was deleted with its report, after its agent had been given the outcome.
    const { state = "deleted", closed_at = new Date() } = closing?.questions.get(id) ?? {};
    await db.run(sql`UPDATE questions SET state = ${state}, closed_at = ${closed_at} WHERE id = ${id}`);
    await db.run(
      sql`UPDATE attention_items SET resolution = ${state}, closed_at = ${closed_at} WHERE id = ${id}`,
    );
    const reply = closing?.replies.get(id);
    if (reply) await copyReply(db, reply);
    closed.push(`question of report ${report_id}: ${String(state)}`);
  }
  return closed;
}
