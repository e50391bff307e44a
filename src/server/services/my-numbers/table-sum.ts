import { LRUCache } from "lru-cache";
import type { SpanSum } from "@/core/my-numbers/sum";
import { DAY, HOUR } from "@/core/time";
import { mergeSummaries, type Summary } from "@/core/trends/summary";
import type { Context } from "@/server/services/context";
import { findNewestKept } from "@/server/services/numbers/read";
import { readSource, type Source, type SourceSeries } from "./source";
import { versionOfSpan } from "./version";

/** The reports before today, merged by day. The time limit is for a series that learns a new key for its rows. */
const earlierDays = new LRUCache<string, Summary[]>({
  maxSize: 50_000,
  sizeCalculation: (summaries) => summaries.length + 1,
  ttl: 6 * HOUR,
});

/** Adds a row's number, or a column's total, to a sum. Neither outlives its report. */
export async function sumTable(
  ctx: Context,
  source: Source,
  series: SourceSeries,
  sum: SpanSum,
): Promise<void> {
  await sum.add(readTable(ctx, source, series, sum));
  const expired = await findNewestKept(ctx, { series_id: series.id, calendar: sum.calendar });
  if (expired) sum.leaveOut(expired);
}

/**
 * What a sum needs of a row or a column, newest first. Tables have no stored summaries, so without this cache each
 * filing would have two months of reports read again.
 */
async function* readTable(
  ctx: Context,
  source: Source,
  { id: series_id, settings }: SourceSeries,
  sum: SpanSum,
): AsyncGenerator<Summary> {
  const { calendar } = sum;
  const { block, row, field, path } = source;
  const today = new Date(Math.floor(+ctx.clock.now() / DAY) * DAY);
  const version = await versionOfSpan(ctx, [series_id], calendar.storedRange.since ?? today, today);
  const key = JSON.stringify([series_id, block, row, field, path, sum.days, today, settings, version]);

  const known = earlierDays.get(key);
  const earlier: Summary[] = [];
  for await (const summary of readSource(ctx, source, { series_id, calendar })) {
    if (summary.newest.at >= +today) yield summary;
    else if (known) return yield* known;
    else {
      // The first stays alone, because a sum asks whether the latest report had its number.
      const last = earlier.length > 1 ? earlier.at(-1) : undefined;
      const merged = last && mergeSummaries(last, summary);
      if (merged && sum.acceptsAllDay(merged)) earlier[earlier.length - 1] = merged;
      else earlier.push(summary);
    }
  }
  earlierDays.set(key, earlier);
  yield* earlier;
}
