import { z } from "zod";
import { changesSchema, NO_CHANGES } from "@/core/changes/changes";
import { badRequest, quote } from "@/core/refusal";
import type { DisplayHint } from "@/core/report/vocabulary";
import { selectSummaries, type SummaryRow } from "@/server/services/reports/sql/feed";
import { selectPoints } from "@/server/services/series/sql/points";
import type { Context } from "@/server/services/context";
import { findVisibleReport, loadPayload } from "@/server/services/reports/find";
import { entryOf, seriesEntrySchema } from "@/server/services/series/reports";
import { runTask } from "@/server/services/workload/run";
import type { StoredSource } from "./compare-stored";

export const reportChangesSchema = z
  .object({
    previous_id: z
      .string()
      .nullable()
      .describe("The report compared against; null for the first of a series."),
    previous: seriesEntrySchema.nullable(),
    ...changesSchema.shape,
  })
  .meta({ id: "Changes" });
export type ReportChanges = z.infer<typeof reportChangesSchema>;

export async function getChanges(ctx: Context, id: string, againstId?: string): Promise<ReportChanges> {
  const report = await findVisibleReport(ctx, id);
  const against = againstId ? await findSibling(ctx, report, againstId) : await findPredecessor(ctx, report);
  if (!against)
    return { previous_id: null, previous: null, summary: "Nothing earlier to compare with", ...NO_CHANGES };

  const earlier = await findPredecessor(ctx, against);
  const bytes = report.size_bytes + against.size_bytes + (earlier?.size_bytes ?? 0);
  const changes = await runTask(ctx, { pool: "reading", bytes }, "compareStored", {
    after: await sourceOf(ctx, report),
    before: await sourceOf(ctx, against),
    earlier: earlier ? await sourceOf(ctx, earlier) : null,
  });
  return { previous_id: against.id, previous: entryOf(against), ...changes };
}

/** The one before it in its series. A correction is compared with the period before, not with what it corrects. */
async function findPredecessor(ctx: Context, report: SummaryRow): Promise<SummaryRow | undefined> {
  const point = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: report.seq },
    omit: { metrics: true },
  });
  if (!point) return undefined;
  const stretch = { series_id: point.series_id, before: point, exceptPeriod: point.period, limit: 1 };
  const [previous] = await selectPoints(ctx.db.sql, stretch);
  return previous && (await selectSummaries(ctx.db.sql, [previous.report_seq]))[0];
}

async function findSibling(ctx: Context, report: SummaryRow, id: string): Promise<SummaryRow> {
  const other = await findVisibleReport(ctx, id);
  if ((["agent_name", "report_type", "subject"] as const).every((field) => other[field] === report[field]))
    return other;
  throw badRequest(
    `against ${quote(id)} is in another series. Name a report of the same agent, type and subject.`,
  );
}

async function sourceOf(ctx: Context, report: SummaryRow): Promise<StoredSource> {
  const display_hint = report.display_hint as DisplayHint | null;
  return { report_type: report.report_type, display_hint, payload: await loadPayload(ctx, report) };
}
