import { DAY } from "@/core/time";
import type { Context } from "@/server/services/context";
import { updateSeries } from "./update-series";

const CHUNK = 100;
const CLOSED_KEPT_FOR = 14 * DAY;

/** Opens the items that have fallen due. Resolves to true if there may be more. */
export async function openDueItems(ctx: Context): Promise<boolean> {
  const where = { due_at: { lte: ctx.clock.now() } };
  if (!(await ctx.db.series.findFirst({ where, select: { id: true } }))) return false;
  return ctx.db.write(async (tx) => {
    const due = await tx.series.findMany({ where, orderBy: { due_at: "asc" }, take: CHUNK });
    await updateSeries(ctx, tx, due, (monitor, now) => monitor.wake(now));
    return due.length === CHUNK;
  });
}

/** At a start: an agent could not file while the server was down, which it has been since the last report at most. */
export async function excuseDowntime(ctx: Context): Promise<void> {
  const [lastReport, waiting] = await Promise.all([
    ctx.db.report.findFirst({ select: { created_at: true }, orderBy: { created_at: "desc" } }),
    ctx.db.series.findMany({ where: { expected_at: { lte: ctx.clock.now() } }, select: { id: true } }),
  ]);
  for (let from = 0; from < waiting.length; from += CHUNK) {
    const ids = waiting.slice(from, from + CHUNK).map(({ id }) => id);
    await ctx.db.write(async (tx) => {
      const rows = await tx.series.findMany({ where: { id: { in: ids } } });
      await updateSeries(ctx, tx, rows, (monitor, now) =>
        monitor.excuseDowntime(+(lastReport?.created_at ?? 0), now),
      );
    });
  }
}

/** Resolves to true if there may be more. */
export async function pruneClosedItems(ctx: Context): Promise<boolean> {
  const old = await ctx.db.attentionItem.findMany({
    where: { closed_at: { lt: new Date(+ctx.clock.now() - CLOSED_KEPT_FOR) } },
    select: { seq: true },
    take: 500,
  });
  if (old.length === 0) return false;
  await ctx.db.write((tx) =>
    tx.attentionItem.deleteMany({ where: { seq: { in: old.map(({ seq }) => seq) } } }),
  );
  return true;
}
