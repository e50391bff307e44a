import type { Reply } from "@/core/replies/schemas";
import type { ReplyRow } from "./sql";

export function replyOf(row: ReplyRow): Reply {
  return {
    id: row.id,
    kind: row.kind as Reply["kind"],
    report_id: row.report_id,
    question: row.question,
    option: row.option,
    text: row.text,
    row: row.row_name,
    by: row.email,
    at: row.at.toISOString(),
    first_given_at: row.first_given_at?.toISOString() ?? null,
  };
}

/** The first of these that fit in so many bytes of JSON. A client may cut a longer result, and lose replies. */
export function repliesWithin(bytes: number, rows: ReplyRow[]): ReplyRow[] {
  let used = 0;
  return rows.filter((row) => (used += Buffer.byteLength(JSON.stringify(replyOf(row)))) <= bytes);
}
