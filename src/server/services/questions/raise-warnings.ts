import type { Transaction } from "@/server/platform/db/database";
import { updateSeries } from "@/server/services/attention/update-series";
import type { CommitContext } from "@/server/services/commit-context";

/**
 * A question stands in for its report's warning. No person answered or declined these, so each warning that is
 * still the latest news of its series gets an item of its own.
 */
export async function raiseWarningsOf(
  ctx: CommitContext,
  tx: Transaction,
  questionIds: string[],
): Promise<void> {
  const links = await tx.questionReport.findMany({
    where: { question_id: { in: questionIds }, report: { status: "warning" } },
    select: { report: { select: { seq: true, id: true, title: true, preview: true } } },
  });
  const reports = new Map(links.flatMap(({ report }) => (report ? [[report.seq, report] as const] : [])));
  if (reports.size === 0) return;

  const series = await tx.series.findMany({
    where: { items: { some: { id: { in: questionIds } } }, archived: false },
  });
  for (const row of series) {
    const report = reports.get(row.latest_seq ?? 0);
    if (report)
      await updateSeries(ctx, tx, [row], (monitor) =>
        monitor.recheckStatus({ ...report, status: "warning" }),
      );
  }
}
