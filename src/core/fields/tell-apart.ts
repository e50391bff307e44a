import { uniqueNamer } from "@/core/view/unique";
import { foldKey, unitOfPath } from "./field";
import type { Metric } from "./metric";

/**
 * Makes each metric's field, path and label its own. Keys that would share a field get their unit added to it
 * (`cost~$`, `cost~€`), or else their path, so that neither takes the other's history when their order changes.
 */
export function tellApart(metrics: Metric[]): Metric[] {
  for (const metric of sharing(metrics, "field")) metric.field += `~${unitOfPath(metric.path) ?? ""}`;
  for (const metric of sharing(metrics, "field")) metric.field += foldKey(metric.path);

  const alike = sharing(metrics, "label");
  const numbers = alike.filter(({ kind }) => kind !== "length");
  const numberLabels = new Set(numbers.map(({ label }) => label));
  for (const metric of sharing(numbers, "label")) if (metric.unit) metric.label += ` (${metric.unit})`;
  for (const metric of alike)
    if (metric.kind === "length" && numberLabels.has(metric.label)) metric.label += " (rows)";

  for (const name of ["path", "field", "label"] as const) {
    const unique = uniqueNamer();
    if (sharing(metrics, name).length > 0) for (const metric of metrics) metric[name] = unique(metric[name]);
  }
  return metrics;
}

function sharing(metrics: Metric[], name: "field" | "path" | "label"): Metric[] {
  const uses = new Map<string, number>();
  for (const metric of metrics) uses.set(metric[name], (uses.get(metric[name]) ?? 0) + 1);
  return uses.size === metrics.length ? [] : metrics.filter((metric) => uses.get(metric[name]) !== 1);
}
