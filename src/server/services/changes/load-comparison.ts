import type { DisplayHint } from "@/core/report/vocabulary";
import type { Context } from "@/server/services/context";
import { loadPayload } from "@/server/services/reports/find";
import { selectSummaries, type SummaryRow } from "@/server/services/reports/sql/feed";
import { rowKeysOfReport } from "@/server/services/rows/keys";
import { settingsOfReport } from "@/server/services/series-settings/load";
import { selectPoints } from "@/server/services/series/sql/points";
import { firstWithin } from "@/server/services/workload/in-runs";
import type { compareStored, StoredSource } from "./compare-stored";

/** How much of the rest of a series is read to judge what is usual. The nearest report is read whatever its size. */
const CONTEXT = { reports: 6, bytes: 1024 * 1024 };

type Input = Parameters<typeof compareStored>[0];

/** What a comparison will read, before any payload is loaded. */
export interface ComparisonPlan extends Pick<Input, "steps" | "keys" | "settings"> {
  after: SummaryRow;
  before: SummaryRow;
  earlier: SummaryRow[];
  between: SummaryRow[];
  bytes: number;
}

/** `preceding` are the predecessors of `after`. */
export async function planComparison(
  ctx: Context,
  after: SummaryRow,
  before: SummaryRow,
  preceding: SummaryRow[],
): Promise<ComparisonPlan> {
  const distance = preceding.findIndex(({ seq }) => seq === before.seq);
  const between = withinBudget(distance < 0 ? preceding : preceding.slice(0, distance));
  const earlier = withinBudget(distance === 0 ? preceding.slice(1) : await findPredecessors(ctx, before));
  return {
    ...{ after, before, earlier, between },
    bytes: [after, before, ...between, ...earlier].reduce((sum, each) => sum + each.size_bytes, 0),
    steps: distance < 0 ? await stepsBetween(ctx, before, after) : distance + 1,
    keys: await rowKeysOfReport(ctx, after.seq),
    settings: await settingsOfReport(ctx, after.id),
  };
}

/** All that is needed to compare two reports of a series, unparsed. */
export async function loadComparison(ctx: Context, plan: ComparisonPlan): Promise<Input> {
  const sourcesOf = (reports: SummaryRow[]): Promise<StoredSource[]> =>
    Promise.all(reports.map((each) => sourceOf(ctx, each)));
  return {
    after: await sourceOf(ctx, plan.after),
    before: await sourceOf(ctx, plan.before),
    earlier: await sourcesOf(plan.earlier),
    between: await sourcesOf(plan.between),
    steps: plan.steps,
    keys: plan.keys,
    settings: plan.settings,
  };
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
  return firstWithin(reports.slice(0, CONTEXT.reports), CONTEXT.bytes);
}

async function sourceOf(ctx: Context, report: SummaryRow): Promise<StoredSource> {
  const display_hint = report.display_hint as DisplayHint | null;
  return { report_type: report.report_type, display_hint, payload: await loadPayload(ctx, report) };
}
