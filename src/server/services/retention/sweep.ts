import { DAY } from "@/core/time";
import { audit } from "@/server/access/audit";
import type { Prisma } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { keepNumbers } from "@/server/services/numbers/keep";
import { removeInChunks } from "@/server/services/reports/remove";
import { expireNumbers } from "./expire-numbers";
import { pausedSince } from "./pause";

export function expiredAfter(days: number, now: Date): Prisma.ReportWhereInput {
  const isAsking = { asks: { question: { state: "open" } } };
  return { pinned: false, created_at: { lt: new Date(+now - days * DAY) }, NOT: isAsking };
}

/** Deletes the reports and the kept numbers that have outlived retention, and resolves to how many reports. */
export async function sweep(ctx: Context, signal?: AbortSignal): Promise<number> {
  const now = ctx.clock.now();
  const days = await ctx.db.write(async (tx) => {
    const store = await tx.store.findFirstOrThrow();
    const since = pausedSince(store, now);
    await tx.store.updateMany({ data: { sweep_held_since: since, last_sweep_at: since ? undefined : now } });
    if (since === now)
      ctx.log.warn("the clock is more than a week past the last sweep, so sweeping waits a day");
    return since ? 0 : store.retention_days;
  });
  if (days === 0) return 0;

  // One audit entry for the sweep, brought up to date by each chunk's own transaction.
  let entry: number | undefined;
  const count = await removeInChunks(ctx, {
    // A long sweep stops as soon as an admin changes their mind.
    async where(tx) {
      const { retention_days } = await tx.store.findFirstOrThrow();
      return retention_days === days ? expiredAfter(days, now) : null;
    },
    signal,
    async beforeChunk(tx, seqs) {
      const { numbers_days } = await tx.store.findFirstOrThrow();
      if (numbers_days === 0 || (numbers_days ?? 0) > days) await keepNumbers(ctx, tx, seqs);
    },
    async onChunk(tx, { removed }) {
      if (removed === 0) return;
      entry ??= await audit(ctx, tx, "retention.sweep", "reports");
      await tx.auditEntry.update({
        where: { id: entry },
        data: { detail: JSON.stringify({ removed, days }) },
      });
    },
  });
  await expireNumbers(ctx, now, signal);
  return count;
}
