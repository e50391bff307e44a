import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { latestFigure } from "@/core/my-numbers/latest";
import { type Figure, showSchema } from "@/core/my-numbers/schemas";
import { onlyWanted, type Wanted, withinTotal } from "@/core/my-numbers/source";
import { SpanSum } from "@/core/my-numbers/sum";
import { DAY, MINUTE } from "@/core/time";
import type { Summary } from "@/core/trends/summary";
import { cachePromise } from "@/server/platform/cache-promise";
import type { Context } from "@/server/services/context";
import { freshnessOf } from "./freshness";
import { firstOf, readSource, type Source, type SourceSeries } from "./source";
import { sumTable } from "./table-sum";
import { versionOfSpan } from "./version";

const CHARTED_REPORTS = 16;
/** A change to reports older than this shows only when the cache runs out. */
const RECENT = 7 * DAY;

type Values = Omit<Figure, "filed_at">;

/** Every open overview and wall asks again whenever any of its agents files, and mostly nothing has changed. */
const cache = new LRUCache<string, Promise<Values>>({ max: 2000, ttl: MINUTE });

export async function readFigure(
  ctx: Context,
  source: Source,
  series: SourceSeries[],
  timezone: string,
): Promise<Figure> {
  const { field, path, unit, block, row } = source;
  const now = +ctx.clock.now();
  const show = showSchema.parse(source.show);
  const wanted: Wanted = source.series_id ? { field, path } : { field, path, unit };
  const sum = show === "latest" ? undefined : new SpanSum(wanted, show, now, timezone);

  const since = sum?.calendar.storedRange.since ?? new Date(now - RECENT);
  const version = [
    series.map(({ id, latest_seq, settings }) => [id, latest_seq, settings]),
    await versionOfSpan(
      ctx,
      series.map(({ id }) => id),
      since,
    ),
  ];
  const key = JSON.stringify([wanted, block, row, show, timezone, Math.floor(now / MINUTE), version]);
  const values = await cachePromise(cache, key, () => readValues(ctx, source, series, wanted, sum));

  const freshness = await freshnessOf(ctx, series);
  return {
    ...values,
    caveat: freshness.isLate ? "late" : (values.caveat ?? (freshness.isStale ? "stale" : null)),
    filed_at: freshness.filedAt?.toISOString() ?? null,
  };
}

async function readValues(
  ctx: Context,
  source: Source,
  series: SourceSeries[],
  wanted: Wanted,
  sum?: SpanSum,
): Promise<Values> {
  if (sum && source.block !== null) {
    for (const each of series) await sumTable(ctx, source, each, sum);
    return sum.figure;
  }

  const request = sum ? { calendar: sum.calendar, accepts: sum.accepts } : { rowsARead: CHARTED_REPORTS };
  let histories: Summary[][] = [];
  for (const { id } of series) {
    const history = await firstOf(
      readSource(ctx, source, { series_id: id, ...request }),
      request.rowsARead ?? Infinity,
    );
    histories.push(history.map((summary) => onlyWanted(summary, wanted)));
    await nextTurn();
  }
  if (wanted.unit !== undefined) histories = withinTotal(histories, wanted.unit);
  if (!sum) return latestFigure(histories, wanted);
  for (const history of histories) {
    await sum.add(history);
    await nextTurn();
  }
  return sum.figure;
}
