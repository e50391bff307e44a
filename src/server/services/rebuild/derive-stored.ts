import { type Metric, METRICS_PER_SERIES } from "@/core/fields/metric";
import { unsettledMetricsOf } from "@/core/fields/metrics";
import type { Json } from "@/core/json/value";
import { derive, type Derived } from "@/core/report/derive";
import { settleAsStored } from "@/core/upgrade/adopt-fields";
import { buildView } from "@/core/view/build";
import { type PreparedReport, searchEntryOf } from "@/server/services/filing/prepare";
import { makeRoomFor } from "@/server/services/views/cache";
import type { StoredReport } from "./sql";

export type Rebuilt = Pick<StoredReport, "seq" | "agent_name"> &
  Omit<Derived, "terms"> &
  Pick<PreparedReport, "search">;

export interface Derivations {
  rebuilt: Rebuilt[];
  failed: { id: string; error: string }[];
}

function parse(payload: string): Json {
  makeRoomFor(payload);
  return JSON.parse(payload) as Json;
}

/** Derives stored reports as filing would today. One that fails does not hold up the rest. */
export function deriveStored(reports: StoredReport[]): Derivations {
  const derivations: Derivations = { rebuilt: [], failed: [] };
  for (const stored of reports) {
    try {
      const report = { ...stored, payload: parse(stored.payload) };
      const { terms, metrics, ...rest } = derive(report, buildView(report));
      derivations.rebuilt.push({
        ...rest,
        seq: stored.seq,
        agent_name: stored.agent_name,
        metrics: metrics.slice(0, METRICS_PER_SERIES),
        search: searchEntryOf(terms),
      });
    } catch (error) {
      derivations.failed.push({ id: stored.id, error: String(error) });
    }
  }
  return derivations;
}

/** The metrics that a rebuild will store. A report that cannot be read has none, and the rebuild will name it. */
export function metricsOfStored(reports: { payload: string; point: string }[]): Metric[][] {
  return reports.map(({ payload, point }) => {
    try {
      return settleAsStored(unsettledMetricsOf(parse(payload)).slice(0, METRICS_PER_SERIES), point);
    } catch {
      return [];
    }
  });
}
