import { type Query, sql } from "@/server/platform/db/sql";

/** A person has read a series' reports up to this seq, by catching up with everything or with that series. */
export function seenSeq(userId: string | null, seriesId: Query): Query {
  return sql`(SELECT CASE WHEN v.seen_seq > u.caught_up_seq THEN v.seen_seq ELSE u.caught_up_seq END
    FROM users u LEFT JOIN series_visits v ON v.user_id = u.id AND v.series_id = ${seriesId}
    WHERE u.id = ${userId})`;
}
