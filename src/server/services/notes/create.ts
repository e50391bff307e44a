import { badRequest, quote } from "@/core/refusal";
import type { Note } from "@/core/replies/schemas";
import { tidyLines } from "@/core/replies/text";
import { identityOf } from "@/core/rows/names";
import { audit } from "@/server/access/audit";
import type { Reply } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { addReplies } from "@/server/services/replies/add";
import { assertMayReply } from "@/server/services/replies/may-reply";
import { findVisibleReport } from "@/server/services/reports/find";
import { rowKeysOfReport } from "@/server/services/rows/keys";
import { queryReport } from "@/server/services/views/query";
import { noteOf } from "./describe";

interface NewNote {
  id: string;
  text: string;
  block?: string;
  row?: string;
}

export async function createNote(ctx: Context, sent: NewNote): Promise<Note> {
  const { seq } = await findReportToNote(ctx, sent.id);
  const text = tidyLines(sent.text);
  if (text === "") throw badRequest("text is empty. Write the note.");
  const place = await placeOf(ctx, seq, sent);

  return ctx.db.write(async (tx) => {
    const { id: report_id, agent_name, report_type, subject } = await findReportToNote(ctx, sent.id);
    const reply = { kind: "note", report_id, text, ...place };
    const [id] = await addReplies(ctx, tx, [{ source: { agent_name, report_type, subject }, reply }]);
    await audit(ctx, tx, "note.add", report_id, { agent_name, report_type });
    return noteOf(await tx.reply.findUniqueOrThrow({ where: { id }, include: { author: true } }), ctx.actor);
  });
}

async function findReportToNote(ctx: Context, id: string): ReturnType<typeof findVisibleReport> {
  const report = await findVisibleReport(ctx, id);
  await assertMayReply(ctx, [report.agent_name]);
  return report;
}

/** Where in its series a row's note belongs. */
async function placeOf(
  ctx: Context,
  report_seq: number,
  { id, block, row }: NewNote,
): Promise<Partial<Reply>> {
  if (row === undefined) {
    if (block === undefined) return {};
    throw badRequest("block needs row. Name the row, or leave both out for a note on the report.");
  }
  const keys = await rowKeysOfReport(ctx, report_seq);
  const found = await queryReport(ctx, id, "findNamedRow", { block, row, keys });
  if (!found) {
    const table = block === undefined ? "first table" : `table ${quote(block)}`;
    throw badRequest(
      `This report's ${table} has no row ${quote(row)}. Send the text of the row's identifying cell.`,
    );
  }
  const point = await ctx.db.seriesPoint.findUnique({ where: { report_seq }, select: { series_id: true } });
  const row_name = tidyLines(found.row);
  const table = { block: tidyLines(found.block), field: tidyLines(found.field) };
  return { ...point, ...table, row_name, row_identity: identityOf(row_name) };
}
