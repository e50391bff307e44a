import { z } from "zod";
import { isVisible } from "@/server/access/access";
import { sql } from "@/server/platform/db/sql";
import type { Report, SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { selectPoints } from "@/server/services/series/sql/points";
import { changeLines } from "./lines";

export const linesSchema = z.object({ lines: z.array(z.object({ id: z.string(), summary: z.string() })) });

type Placed = Pick<Report, "id" | "agent_name"> &
  Pick<SeriesPoint, "series_id" | "at" | "report_seq" | "period">;

/** What changed in each report since the one before, in a line. One with nothing before it, or not visible, is left out. */
export async function linesFromPrevious(ctx: Context, ids: string[]): Promise<z.infer<typeof linesSchema>> {
  const db = ctx.db.sql;
  const visible = await ctx.access.visibleAgentsOf(ctx.actor);
  const reports =
    await db.all<Placed>(sql`SELECT r.id, r.agent_name, p.series_id, p.at, p.report_seq, p.period
    FROM agent_reports r JOIN series_points p ON p.report_seq = r.seq WHERE ${db.isIn(sql`r.id`, ids)}`);

  const pairs = [];
  for (const report of reports.filter(({ agent_name }) => isVisible(visible, agent_name))) {
    const range = { series_id: report.series_id, before: report, exceptPeriod: report.period };
    const [previous] = await selectPoints(db, { ...range, limit: 1 });
    if (previous) pairs.push({ id: report.id, after: report.report_seq, before: previous.report_seq });
  }
  const lines = await changeLines(ctx, pairs);
  return { lines: pairs.flatMap(({ id }, at) => (lines[at] ? { id, summary: lines[at].summary } : [])) };
}
