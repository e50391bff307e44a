import { z } from "zod";
import { METRICS_PER_SERIES } from "@/core/fields/metric";
import { summarySchema } from "@/core/report/schemas";
import { applyToPreview } from "@/core/settings/apply";
import { readSettings, settingOf, type Settings } from "@/core/settings/settings";
import { type Spark, sparkSchema } from "@/core/trends/sparks";
import type { Context } from "@/server/services/context";
import { selectSummaries } from "@/server/services/reports/sql/feed";
import { summaryOf } from "@/server/services/reports/summary";
import { loadSparks } from "./history";
import type { SeriesRow, Viewer } from "./sql/lists";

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
    sparks: z
      .array(
        sparkSchema.extend({
          leads: z.literal(true).optional().describe("Its owner has put it on the card."),
        }),
      )
      .describe("Its metrics, the leading ones first. The overview has only the first few."),
  })
  .meta({ id: "Series" });
export type SeriesInfo = z.infer<typeof seriesSchema>;

export function viewerOf({ actor, clock }: Context): Viewer {
  return { userId: actor.kind === "person" ? actor.userId : null, now: clock.now() };
}

function leadersFirst(sparks: Spark[], settings: Settings): SeriesInfo["sparks"] {
  const leads = (spark: Spark): boolean => settingOf(settings, spark)?.leads === true;
  const leaders = sparks.filter(leads).map((spark) => ({ ...spark, leads: true as const }));
  return [...leaders, ...sparks.filter((spark) => !leads(spark))];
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
    select: { report_seq: true, at: true, series: { select: { settings: true } } },
  });
  const pointOf = new Map(points.map((point) => [point.report_seq, point]));
  const settingsOf = (row: SeriesRow): Settings => readSettings(pointOf.get(row.latest_seq)?.series.settings);
  const [reports, sparks] = await Promise.all([
    selectSummaries(
      ctx.db.sql,
      rows.map((row) => row.latest_seq),
    ),
    Promise.all(
      rows.map(async (row) => {
        const settings = settingsOf(row);
        const most = settings.some(({ leads }) => leads) ? METRICS_PER_SERIES : mostSparks;
        const sparks = await loadSparks(ctx, row.id, most, pointOf.get(row.latest_seq));
        return leadersFirst(sparks, settings).slice(0, mostSparks);
      }),
    ),
  ]);
  const bySeq = new Map(reports.map((report) => [report.seq, report]));

  return rows.flatMap((row, index) => {
    const latest = bySeq.get(row.latest_seq);
    if (!latest) return [];
    const summary = summaryOf(latest);
    return {
      id: row.id,
      agent_name: row.agent_name,
      report_type: row.report_type,
      subject: row.subject || null,
      archived: row.archived,
      is_new: ctx.actor.kind === "person" && row.latest_seq > (row.seen_seq ?? 0),
      attention_kind: row.open_kind,
      trouble: row.trouble,
      latest: { ...summary, preview: applyToPreview(settingsOf(row), summary.preview) },
      sparks: sparks[index] ?? [],
    };
  });
}
