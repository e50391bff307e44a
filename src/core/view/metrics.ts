import { clip } from "@/core/values/text";
import { meaningOf } from "./shapes/keys";
import { TITLE_SEPARATOR } from "./shapes/place";
import { uniqueNamer } from "./unique";
import type { Metric, View } from "./view";

const LONGEST_LABEL = 160;

/**
 * The metric behind a tile. It depends only on the tile's own place, so it stays the same when other
 * parts of the report come and go: "Errors" under "Metrics", but "API › Errors" under "API".
 */
export function metricLabel(blockTitle: string | null, tileLabel: string): string {
  const path = blockTitle?.split(TITLE_SEPARATOR, 8).filter((step) => !meaningOf(step).general) ?? [];
  return clip([...path, tileLabel].join(TITLE_SEPARATOR), LONGEST_LABEL);
}

/** Each tile's value, then each table's row count. */
export function metricsOf({ shaped }: View): Metric[] {
  const unique = uniqueNamer();
  const metrics: Metric[] = [];
  for (const block of shaped) {
    if (block.kind !== "kpi") continue;
    for (const { label, value, unit } of block.tiles) {
      const name = unique(metricLabel(block.title, label));
      if (typeof value === "number") metrics.push({ label: name, value, unit: unit && clip(unit, 40) });
    }
  }
  for (const block of shaped) {
    if (block.kind !== "table") continue;
    const title = clip(
      (block.keyTitle === undefined ? block.title : block.keyTitle) ?? "Rows",
      LONGEST_LABEL,
    );
    const label = metrics.some((metric) => metric.label === title) ? `${title} (rows)` : title;
    metrics.push({ label: unique(label), value: block.rows.length, unit: null });
  }
  return metrics;
}
