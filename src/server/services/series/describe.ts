import { z } from "zod";
import { summarySchema } from "@/core/report/schemas";
import { sparkSchema } from "@/core/trends/sparks";
import { selectSummaries } from "@/server/services/reports/sql/feed";
import type { SeriesRow, Viewer } from "./sql/lists";
import type { Context } from "@/server/services/context";
import { summaryOf } from "@/server/services/reports/summary";
import { loadSparks } from "./history";

export const seriesSchema = z
  .object({
    id: z.string(),
    agent_name: z.string(),
    report_type: z.string(),
    subject: z.string().nullable(),
    archived: z.boolean(),
    is_new: z.boolean().describe("Whether the calling person has yet to open its latest report."),
    attention_kind: z.string().nullable().describe("The kind of one of its open attention items."),
    trouble: z
      .number()
      .describe("2 after an error, 1 after a warning or with an open attention item, else 0."),
    latest: summarySchema,
    sparks: z.array(sparkSchema).describe("Its first metrics. Its trend has them all."),
  })
  .meta({ id: "Series" });
export type SeriesInfo = z.infer<typeof seriesSchema>;

export function viewerOf({ actor, clock }: Context): Viewer {
  return { userId: actor.kind === "person" ? actor.userId : null, now: clock.now() };
}

/** Leaves out a series whose latest report was deleted since its row was read. */
export async function describeSeries(
  ctx: Context,
  rows: SeriesRow[],
  mostSparks: number,
): Promise<SeriesInfo[]> {
  if (rows.length === 0) return [];
  // A series' current report need not be the last by date, and its card's numbers must be that report's.
  const points = await ctx.db.seriesPoint.findMany({
    where: { report_seq: { in: rows.map((row) => row.latest_seq) } },
    select: { report_seq: true, at: true },
  });
  const pointOf = new Map(points.map((point) => [point.report_seq, point]));
  const [reports, sparks] = await Promise.all([
    selectSummaries(
      ctx.db.sql,
      rows.map((row) => row.latest_seq),
    ),
    Promise.all(rows.map((row) => loadSparks(ctx, row.id, mostSparks, pointOf.get(row.latest_seq)))),
  ]);
  const bySeq = new Map(reports.map((report) => [report.seq, report]));

  return rows.flatMap((row, index) => {
    const latest = bySeq.get(row.latest_seq);
    if (!latest) return [];
    return {
      id: row.id,
      agent_name: row.agent_name,
      report_type: row.report_type,
      subject: row.subject || null,
      archived: row.archived,
      is_new: ctx.actor.kind === "person" && row.latest_seq > (row.seen_seq ?? 0),
      attention_kind: row.open_kind,
      trouble: row.trouble,
      latest: summaryOf(latest),
      sparks: sparks[index] ?? [],
    };
  });
}
