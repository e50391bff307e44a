import { z } from "zod";
import { changesSchema, NO_CHANGES } from "@/core/changes/changes";
import { badRequest, quote } from "@/core/refusal";
import type { DisplayHint } from "@/core/report/vocabulary";
import type { Context } from "@/server/services/context";
import { findVisibleReport, loadPayload } from "@/server/services/reports/find";
import { selectSummaries, type SummaryRow } from "@/server/services/reports/sql/feed";
import { rowKeysOfReport } from "@/server/services/rows/keys";
import { settingsOfReport } from "@/server/services/series-settings/load";
import { entryOf, seriesEntrySchema } from "@/server/services/series/reports";
import { selectPoints } from "@/server/services/series/sql/points";
import { inRuns } from "@/server/services/workload/in-runs";
import { runTask } from "@/server/services/workload/run";
import { compareWithKept } from "./against-kept";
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

/** How much of the rest of a series is read to judge what is usual. The nearest report is read whatever its size. */
const CONTEXT = { reports: 6, bytes: 1024 * 1024 };

export async function getChanges(ctx: Context, id: string, againstId?: string): Promise<ReportChanges> {
  const report = await findVisibleReport(ctx, id);
  const sibling = againstId ? await findSibling(ctx, report, againstId) : undefined;
  const preceding = await findPredecessors(ctx, report);
  const against = sibling ?? preceding[0];
  if (!against) {
    const nothing = { previous_id: null, previous: null, summary: "Nothing earlier to compare with" };
    return { ...nothing, ...NO_CHANGES, ...(await compareWithKept(ctx, report.seq)) };
  }

  const distance = preceding.findIndex(({ seq }) => seq === against.seq);
  const between = withinBudget(distance < 0 ? preceding : preceding.slice(0, distance));
  const earlier = withinBudget(distance === 0 ? preceding.slice(1) : await findPredecessors(ctx, against));
  const bytes = [report, against, ...between, ...earlier].reduce((sum, each) => sum + each.size_bytes, 0);
  const sourcesOf = (reports: SummaryRow[]): Promise<StoredSource[]> =>
    Promise.all(reports.map((each) => sourceOf(ctx, each)));
  const changes = await runTask(ctx, { pool: "reading", bytes }, "compareStored", {
    after: await sourceOf(ctx, report),
    before: await sourceOf(ctx, against),
    earlier: await sourcesOf(earlier),
    between: await sourcesOf(between),
    keys: await rowKeysOfReport(ctx, report.seq),
    settings: await settingsOfReport(ctx, report.id),
  });
  return { previous_id: against.id, previous: entryOf(against), ...changes };
}

/** The reports before one in its series, newest first. A correction follows the period before, not what it corrects. */
async function findPredecessors(ctx: Context, report: SummaryRow): Promise<SummaryRow[]> {
  const point = await ctx.db.seriesPoint.findUnique({
    where: { report_seq: report.seq },
    omit: { metrics: true },
  });
  if (!point) return [];
  const range = { series_id: point.series_id, before: point, exceptPeriod: point.period };
  const points = await selectPoints(ctx.db.sql, { ...range, limit: CONTEXT.reports + 1 });
  const seqs = points
    .filter(({ period }, at) => period === null || points.findIndex((each) => each.period === period) === at)
    .map(({ report_seq }) => report_seq);
  const reports = seqs.length > 0 ? await selectSummaries(ctx.db.sql, seqs) : [];
  return seqs.flatMap((seq) => reports.find((each) => each.seq === seq) ?? []);
}

function withinBudget(reports: SummaryRow[]): SummaryRow[] {
  return inRuns(reports.slice(0, CONTEXT.reports), CONTEXT.bytes)[0] ?? [];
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
