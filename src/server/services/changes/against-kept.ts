import type { Changes } from "@/core/changes/changes";
import { inSentence, movedNumber } from "@/core/changes/wording";
import type { Context } from "@/server/services/context";
import { loadSparks } from "@/server/services/series/history";

const MOST_METRICS = 100;
const METRICS_IN_SUMMARY = 3;

/** For a report with no stored report before it: how its numbers moved from the kept ones. Null if none is kept. */
export async function compareWithKept(
  ctx: Context,
  report_seq: number,
): Promise<Pick<Changes, "summary" | "metrics"> | null> {
  const point = await ctx.db.seriesPoint.findUnique({ where: { report_seq }, omit: { metrics: true } });
  const sparks = point ? await loadSparks(ctx, point.series_id, MOST_METRICS, point) : [];
  const pairs = sparks.flatMap(({ field, label, unit, good, values }) => {
    const [before, after] = [values.at(-2), values.at(-1)];
    return before == null || after == null
      ? []
      : { field, label, before, after, unit, before_unit: unit, good };
  });
  if (pairs.length === 0) return null;

  const metrics = pairs.filter(({ before, after }) => before !== after);
  const moves = metrics
    .slice(0, METRICS_IN_SUMMARY)
    .map(
      ({ label, before, after, unit }) =>
        `${inSentence(label)} ${movedNumber({ value: before, unit }, { value: after, unit })}`,
    );
  return {
    summary: `Since the report before, which has expired: ${moves.join("; ") || "the same numbers"}`,
    metrics,
  };
}
