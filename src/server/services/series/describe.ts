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
import { entryOf, seriesEntrySchema } from "./reports";
import type { SeriesRow, Viewer } from "./sql/lists";
import { selectPlacements } from "./sql/points";

export const seriesSchema = z
  .object({
    id: z.string(),
    agent_name: z.string(),
    report_type: z.string(),
    subject: z.string().nullable(),
    archived: z.boolean(),
    muted: z.boolean().describe("Whether the calling person has muted it."),
    is_new: z
      .boolean()
      .describe("Whether the calling person has yet to read what it filed last. Never if muted."),
    report_count: z.number().describe("How many reports it has had."),
    attention_kind: z.string().nullable().describe("The kind of one of its open attention items."),
    trouble: z
      .number()
      .describe("2 after an error, 1 after a warning or with an open attention item, else 0."),
    latest: summarySchema,
    backdated: seriesEntrySchema
      .extend({ is_correction: z.boolean() })
      .nullable()
      .describe("A report for an earlier period that was filed after `latest`, while it is new."),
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
  const hasBackdated = (row: SeriesRow): boolean => row.is_new === 1 && row.filed_seq > row.latest_seq;
  const seqs = rows.flatMap((row) => (hasBackdated(row) ? [row.latest_seq, row.filed_seq] : row.latest_seq));
  const reports = new Map((await selectSummaries(ctx.db.sql, seqs)).map((report) => [report.seq, report]));
  const points = new Map(
    (await selectPlacements(ctx.db.sql, seqs)).map((point) => [point.report_seq, point]),
  );

  async function describe(row: SeriesRow): Promise<SeriesInfo | []> {
    const latest = reports.get(row.latest_seq);
    if (!latest) return [];
    const summary = summaryOf(latest);
    const backdated = hasBackdated(row) ? reports.get(row.filed_seq) : undefined;
    const settings = readSettings(row.settings);
    const most = settings.some(({ leads }) => leads) ? METRICS_PER_SERIES : mostSparks;
    // A series' current report need not be the last by date, and its card's numbers must be that report's.
    const sparks = await loadSparks(ctx, row.id, most, points.get(row.latest_seq));
    return {
      id: row.id,
      agent_name: row.agent_name,
      report_type: row.report_type,
      subject: row.subject || null,
      archived: row.archived,
      muted: row.is_muted === 1,
      is_new: row.is_new === 1,
      report_count: row.report_count,
      attention_kind: row.open_kind,
      trouble: row.trouble,
      latest: { ...summary, preview: applyToPreview(settings, summary.preview) },
      backdated: backdated
        ? { ...entryOf(backdated), is_correction: points.get(backdated.seq)?.is_correction === 1 }
        : null,
      sparks: leadersFirst(sparks, settings).slice(0, mostSparks),
    };
  }
  return (await Promise.all(rows.map(describe))).flat();
}
