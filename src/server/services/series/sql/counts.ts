import { sql, type Sql } from "@/server/platform/db/sql";
import type { Report } from "@/server/platform/generated/sqlite/client";

/** To renumber more points would stall filing. A count that reaches so far back then includes the deleted report. */
const MOST_RENUMBERED = 5000;

/**
 * Takes a report that is about to be deleted out of its series' running counts. Retention has no need of this: it
 * removes the oldest reports, and a count starts from the first that is still stored.
 */
export async function uncountReport(db: Sql, { seq, status }: Pick<Report, "seq" | "status">): Promise<void> {
  const [point] = await db.all<{ series_id: string }>(sql`SELECT p.series_id
    FROM series_points p JOIN series s ON s.id = p.series_id
    WHERE p.report_seq = ${seq} AND s.report_count - p.report_count <= ${MOST_RENUMBERED}`);
  if (!point) return;
  const less = sql`report_count = report_count - 1, flagged_count = flagged_count - ${status === "ok" ? 0 : 1}`;
  await db.run(
    sql`UPDATE series_points SET ${less} WHERE series_id = ${point.series_id} AND report_seq > ${seq}`,
  );
  await db.run(sql`UPDATE series SET ${less} WHERE id = ${point.series_id}`);
}
