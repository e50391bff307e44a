import type { Note } from "@/core/replies/schemas";
import type { Actor } from "@/server/access/actor";
import type { Prisma } from "@/server/platform/generated/sqlite/client";

type NoteRow = Prisma.ReplyGetPayload<{ include: { author: true } }>;

export function noteOf(row: NoteRow, actor: Actor): Note {
  return {
    id: row.id,
    report_id: row.report_id,
    block: row.block,
    row: row.row_name,
    text: row.text ?? "",
    by: row.author?.email ?? "",
    by_name: row.author?.name ?? "",
    at: row.at.toISOString(),
    first_given_at: row.first_given_at?.toISOString() ?? null,
    can_delete: actor.kind === "person" && actor.userId === row.author_id && !actor.key?.readOnly,
  };
}
