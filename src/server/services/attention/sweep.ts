import { CLOCK_TOLERANCE } from "@/core/series/monitor";
import { DAY, SECOND } from "@/core/time";
import type { Context } from "@/server/services/context";
import { updateSeries } from "./update-series";

const CHUNK = 100;
const CLOSED_KEPT_FOR = 14 * DAY;
/** How often a running server says so in the store, and so how exactly downtime is known. */
const HEARTBEAT = 10 * SECOND;

async function lastHeartbeat({ db }: Context): Promise<Date | null> {
  return (await db.store.findFirstOrThrow({ select: { running_at: true } })).running_at;
}

/** Opens the items that have fallen due, also after the clock was put back. Resolves to true if there may be more. */
export async function openDueItems(ctx: Context): Promise<boolean> {
  const now = ctx.clock.now();
  const where = { OR: [{ due_at: { lte: now } }, { clock_at: { gt: new Date(+now + CLOCK_TOLERANCE) } }] };
  const heartbeat = await lastHeartbeat(ctx);
  const isHeartbeatDue = !heartbeat || Math.abs(+now - +heartbeat) >= HEARTBEAT;
  if (!isHeartbeatDue && !(await ctx.db.series.findFirst({ where, select: { id: true } }))) return false;

  return ctx.db.write(async (tx) => {
    const due = await tx.series.findMany({ where, take: CHUNK });
    await updateSeries(ctx, tx, due, (monitor, now) => monitor.wake(now), heartbeat);
    if (due.length < CHUNK && isHeartbeatDue) await tx.store.updateMany({ data: { running_at: now } });
    return due.length === CHUNK;
  });
}

/** At a start: no agent could file while no server was running, so that time does not count against them. */
export async function excuseDowntime(ctx: Context): Promise<void> {
  const [heartbeat, lastReport, waiting] = await Promise.all([
    lastHeartbeat(ctx),
    ctx.db.report.findFirst({ select: { created_at: true }, orderBy: { seq: "desc" } }),
    ctx.db.series.findMany({ where: { expected_at: { lte: ctx.clock.now() } }, select: { id: true } }),
  ]);
  // A store that has just been upgraded has had no heartbeat.
  const downSince = +(heartbeat ?? lastReport?.created_at ?? ctx.clock.now());
  for (let from = 0; from < waiting.length; from += CHUNK) {
    const ids = waiting.slice(from, from + CHUNK).map(({ id }) => id);
    await ctx.db.write(async (tx) => {
      const rows = await tx.series.findMany({ where: { id: { in: ids } } });
      await updateSeries(ctx, tx, rows, (monitor, now) => monitor.lateness.excuseDowntime(downSince, now));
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
