import type { Metric } from "@/core/fields/metric";
import { unsettledMetricsOf } from "@/core/fields/metrics";
import { settleMetrics } from "@/core/fields/settle";
import type { Json } from "@/core/json/value";

/** A payload's metrics, as the first report of a series has them. */
export function metricsOf(payload: Json): Metric[] {
  return settleMetrics(unsettledMetricsOf(payload), []).metrics;
}
