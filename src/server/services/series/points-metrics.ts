import { Mutex } from "async-mutex";
import type { Metric } from "@/core/fields/metric";
import { unpackMetrics } from "@/core/fields/packed";
import { DERIVED_VERSION } from "@/core/report/derive";
import { sql } from "@/server/platform/db/sql";
import type { SeriesPoint } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { selectBatch } from "@/server/services/rebuild/sql";
import { runTask } from "@/server/services/workload/run";

type StoredMetrics = Pick<SeriesPoint, "report_seq" | "metrics" | "version">;

/** An overview asks for many series at once, and their payloads must not all be in memory together. */
const oneBatchAtATime = new Mutex();

/**
 * The metrics of each point. Those that another release derived, and that the rebuild has yet to reach, are read
 * from their payloads: slower, but no trend is ever half old and half new.
 */
export async function metricsOfPoints(platform: Platform, points: StoredMetrics[]): Promise<Metric[][]> {
  const derived = new Map<number, Metric[]>();
  let outdated = points.filter(({ version }) => version !== DERIVED_VERSION);
  while (outdated.length > 0) {
    const below = await oneBatchAtATime.runExclusive(() => deriveBatch(platform, outdated, derived));
    outdated = outdated.filter(({ report_seq }) => report_seq < (below ?? 0));
  }
  return points.map(({ report_seq, metrics, version }) =>
    version === DERIVED_VERSION ? unpackMetrics(metrics) : (derived.get(report_seq) ?? []),
  );
}

async function deriveBatch(
  platform: Platform,
  points: StoredMetrics[],
  into: Map<number, Metric[]>,
): Promise<number | null> {
  const db = platform.db.sql;
  const stored = new Map(points.map(({ report_seq, metrics }) => [report_seq, metrics]));
  const { reports, bytes, below } = await selectBatch(db, db.isIn(sql`seq`, [...stored.keys()]), stored.size);
  const sources = reports.map(({ seq, payload }) => ({ payload, point: stored.get(seq) ?? "[]" }));
  const metrics = await runTask(platform, { pool: "reading", bytes }, "metricsOfStored", sources);
  reports.forEach(({ seq }, at) => into.set(seq, metrics[at] ?? []));
  return below;
}
