import { asPerson, assertMayChange } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findVisibleReport } from "@/server/services/reports/find";

/** Notes that a person opened a report. That marks it as read, with all that its series filed before it. */
export async function visitReport(ctx: Context, id: string): Promise<Done> {
  const { seq } = await findVisibleReport(ctx, id);
  const user_id = asPerson(ctx.actor).userId;
  assertMayChange(ctx.actor);

  await ctx.db.write(async (tx) => {
    const point = await tx.seriesPoint.findUnique({
      where: { report_seq: seq },
      select: { series_id: true },
    });
    if (!point) return;
    await tx.sql.insert(
      "series_visits",
      [{ user_id, series_id: point.series_id, seen_seq: seq }],
      "ON CONFLICT (user_id, series_id) DO UPDATE SET seen_seq = excluded.seen_seq WHERE series_visits.seen_seq < excluded.seen_seq",
    );
  });
  return DONE;
}
