import { sql } from "@/server/platform/db/sql";
import type { Context } from "@/server/services/context";
import { BY_PERIOD } from "@/server/services/numbers/sql";

/**
 * For a cache's key: it changes whenever a report of these series, between these times, is filed, deleted or corrected
 * by a later one. Seqs are never reused, so their count and their sum are enough.
 */
export function versionOfSpan({ db }: Context, ids: string[], since: Date, until?: Date): Promise<unknown[]> {
  const bounded =
    until &&
    sql`AND (p.at < ${until} OR EXISTS (
      SELECT 1 FROM series_points corrected ${db.sql.byIndex(BY_PERIOD)}
      WHERE corrected.series_id = p.series_id AND corrected.period = p.period AND corrected.at < ${until}))`;
  return db.sql.all(sql`SELECT count(*) AS count, coalesce(sum(p.report_seq), 0) AS seqs FROM series_points p
    WHERE ${db.sql.isIn(sql`p.series_id`, ids)} AND p.at >= ${since} ${bounded ?? sql``}`);
}
