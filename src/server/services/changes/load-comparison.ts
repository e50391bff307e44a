import type { DisplayHint } from "@/core/report/vocabulary";
import type { Context } from "@/server/services/context";
import { loadPayload } from "@/server/services/reports/find";
import { selectSummaries, type SummaryRow } from "@/server/services/reports/sql/feed";
import { rowKeysOfReport } from "@/server/services/rows/keys";
import { settingsOfReport } from "@/server/services/series-settings/load";
import { selectPoints } from "@/server/services/series/sql/points";
import { inRuns } from "@/server/services/workload/in-runs";
import type { compareStored, StoredSource } from "./compare-stored";

/** How much of the rest of a series is read to judge what is usual. The nearest report is read whatever its size. */
const CONTEXT = { reports: 6, bytes: 1024 * 1024 };

/** All that is needed to compare two reports of a series, unparsed. `preceding` are the predecessors of `report`. */
export async function loadComparison(
  ctx: Context,
  report: SummaryRow,
  against: SummaryRow,
  preceding: SummaryRow[],
): Promise<{ input: Parameters<typeof compareStored>[0]; bytes: number }> {
  const distance = preceding.findIndex(({ seq }) => seq === against.seq);
  const between = withinBudget(distance < 0 ? preceding : preceding.slice(0, distance));
  const earlier = withinBudget(distance === 0 ? preceding.slice(1) : await findPredecessors(ctx, against));
  const bytes = [report, against, ...between, ...earlier].reduce((sum, each) => sum + each.size_bytes, 0);
  const sourcesOf = (reports: SummaryRow[]): Promise<StoredSource[]> =>
    Promise.all(reports.map((each) => sourceOf(ctx, each)));
  const input = {
    after: await sourceOf(ctx, report),
    before: await sourceOf(ctx, against),
    earlier: await sourcesOf(earlier),
    between: await sourcesOf(between),
    steps: distance < 0 ? await stepsBetween(ctx, against, report) : distance + 1,
    keys: await rowKeysOfReport(ctx, report.seq),
    settings: await settingsOfReport(ctx, report.id),
  };
  return { input, bytes };
}

/** The reports before one in its series, newest first. A correction follows the period before, not what it corrects. */
export async function findPredecessors(ctx: Context, report: SummaryRow): Promise<SummaryRow[]> {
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

async function stepsBetween({ db }: Context, ...reports: [SummaryRow, SummaryRow]): Promise<number> {
  const [a, b] = await db.seriesPoint.findMany({
    where: { report_seq: { in: reports.map(({ seq }) => seq) } },
    select: { report_count: true },
  });
  return a && b ? Math.max(1, Math.abs(a.report_count - b.report_count)) : 1;
}

function withinBudget(reports: SummaryRow[]): SummaryRow[] {
  return inRuns(reports.slice(0, CONTEXT.reports), CONTEXT.bytes)[0] ?? [];
}

async function sourceOf(ctx: Context, report: SummaryRow): Promise<StoredSource> {
  const display_hint = report.display_hint as DisplayHint | null;
  return { report_type: report.report_type, display_hint, payload: await loadPayload(ctx, report) };
}
