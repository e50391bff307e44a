import { setImmediate as nextTurn } from "node:timers/promises";
import { DAY } from "@/core/time";
import { assertAdminMayRead } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { narrowByTime } from "@/server/services/reports/sql/feed-plan";
import type { Tally } from "@/server/services/storage/usage";
import { expiredAfter } from "./sweep";

const SEQS_A_READ = 2000;

/** What the next sweep would delete if reports were kept this long. That may be every report, so it reads in steps. */
export async function previewRetention(ctx: Context, days: number): Promise<Tally> {
  assertAdminMayRead(ctx.actor);
  const total = { reports: 0, bytes: 0 };
  if (days === 0) return total;

  const now = ctx.clock.now();
  const { below = Infinity } = await narrowByTime(ctx.db.sql, { until: new Date(+now - days * DAY) });
  const firstFrom = async (gte: number): Promise<number> =>
    (
      await ctx.db.report.findFirst({
        where: { seq: { gte } },
        orderBy: { seq: "asc" },
        select: { seq: true },
      })
    )?.seq ?? Infinity;

  for (let first = await firstFrom(0); first < below; first = await firstFrom(first + SEQS_A_READ)) {
    const { _count, _sum } = await ctx.db.report.aggregate({
      where: { ...expiredAfter(days, now), seq: { gte: first, lt: first + SEQS_A_READ } },
      _count: true,
      _sum: { size_bytes: true },
    });
    total.reports += _count;
    total.bytes += _sum.size_bytes ?? 0;
    await nextTurn();
  }
  return total;
}
