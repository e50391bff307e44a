import type { ReportContent } from "@/core/series/state";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { contentOf } from "@/server/services/attention/describe";
import { updateSeries } from "@/server/services/attention/update-series";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { dropHeldClosings, holdClosings } from "@/server/services/webhooks/undo";
import { preloadReport } from "./current-report";
import { findManagedSeries } from "./find";
import { monitorOf } from "./monitor";

export async function archiveSeries(ctx: Context, id: string, archived: boolean): Promise<Done> {
  const currentReportOf = archived ? null : await preloadReport(ctx, await findManagedSeries(ctx, id));
  await ctx.db.write(async (tx) => {
    const series = await findManagedSeries(ctx, id);
    const { agent_name, report_type, subject } = series;
    if (archived && !series.archived) await archive(ctx, tx, series);
    if (currentReportOf && series.archived) await restore(ctx, tx, series, await currentReportOf(series));
    await audit(ctx, tx, archived ? "series.archive" : "series.restore", id, {
      agent_name,
      report_type,
      subject,
    });
  });
  return DONE;
}

async function archive(ctx: Context, tx: Transaction, series: Series): Promise<void> {
  const ids = monitorOf(series).series.state.open.map(({ id }) => id);
  await updateSeries(ctx, tx, [series], (monitor) => monitor.archive());
  await holdClosings(tx, ids, ctx.clock.now());
}

/** Opens again what archiving closed. Closed items are not kept for ever, so the current report is checked too. */
async function restore(
  ctx: Context,
  tx: Transaction,
  series: Series,
  current: ReportContent | null,
): Promise<void> {
  const ids = monitorOf(series).series.state.closedByArchiving?.map(({ id }) => id) ?? [];
  const closed = await tx.attentionItem.findMany({ where: { id: { in: ids } } });
  await tx.attentionItem.deleteMany({ where: { id: { in: ids } } });
  const contents = new Map(closed.map((row) => [row.id, { ...contentOf(row), openedAt: row.opened_at }]));
  let reopened = new Map<string, string>();
  await updateSeries(ctx, tx, [series], (monitor, now) => {
    reopened = monitor.restore(contents, now);
    if (current) monitor.recheck(current);
  });
  await dropHeldClosings(tx, reopened, ctx.clock.now());
}
