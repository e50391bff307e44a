import { z } from "zod";
import { noteSchema } from "@/core/replies/schemas";
import { identityOf } from "@/core/rows/names";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { cutPage, seqCursor } from "@/server/services/cursor";
import { mayReply } from "@/server/services/replies/may-reply";
import { findVisibleReport } from "@/server/services/reports/find";
import { findSeriesTable } from "@/server/services/rows/series-table";
import { findVisibleSeries } from "@/server/services/series/find";
import { noteOf } from "./describe";

export const notePageSchema = z.object({
  notes: z.array(noteSchema).describe("Newest first."),
  next_cursor: z.string().nullable(),
  can_reply: z.boolean().describe("Whether the caller may leave one."),
});
type NotePage = z.infer<typeof notePageSchema>;

interface Paging {
  limit: number;
  cursor?: string;
}

/** The notes that were left on a report, and on its rows. */
export async function listNotes(ctx: Context, { id, ...paging }: Paging & { id: string }): Promise<NotePage> {
  const { agent_name } = await findVisibleReport(ctx, id);
  return listPage(ctx, agent_name, { report_id: id, kind: "note" }, paging);
}

/** The notes on one row, or on all the rows of a table, whichever report of the series they were left on. */
export async function listRowNotes(
  ctx: Context,
  { id, block, row, ...paging }: Paging & { id: string; block?: string; row?: string },
): Promise<NotePage> {
  const { agent_name } = await findVisibleSeries(ctx, id);
  // Finding the table reads reports, and most series have no notes.
  const hasNotes = await ctx.db.reply.findFirst({ where: { series_id: id }, select: { seq: true } });
  const table = hasNotes && (await findSeriesTable(ctx, id, block));
  const field = { in: table ? [table.field] : [] };
  return listPage(ctx, agent_name, { series_id: id, field, row_identity: row && identityOf(row) }, paging);
}

async function listPage(
  ctx: Context,
  agentName: string,
  where: Prisma.ReplyWhereInput,
  { limit, cursor }: Paging,
): Promise<NotePage> {
  const rows = await ctx.db.reply.findMany({
    where: { ...where, seq: { lt: seqCursor.read(cursor)?.[0] } },
    include: { author: true },
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const { page, next_cursor } = cutPage(rows, limit, (last) => seqCursor.write(last.seq));
  return {
    notes: page.map((row) => noteOf(row, ctx.actor)),
    next_cursor,
    can_reply: await mayReply(ctx, agentName),
  };
}
