import { sql, type Sql } from "@/server/platform/db/sql";

/** When each agent last filed, at the cost of one index look-up an agent. */
export async function selectLastFiled(db: Sql, names: string[]): Promise<Map<string, Date>> {
  const rows = await db.all<{ agent_name: string; created_at: Date }>(sql`
    SELECT agent_name, created_at FROM agent_reports WHERE seq IN (
      SELECT (SELECT max(seq) FROM agent_reports WHERE agent_name = agents.name)
      FROM agents WHERE ${db.isIn(sql`name`, names)}
    )`);
  return new Map(rows.map((row) => [row.agent_name, row.created_at]));
}
