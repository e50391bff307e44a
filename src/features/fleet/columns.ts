import type { Spark } from "@/core/trends/sparks";
import type { Series } from "@/features/trends/series-name";

const MOST_COLUMNS = 8;

export type MetricColumn = Pick<Spark, "label" | "unit"> & { name: string };

/** The metrics that most of these series share. Each unit gets a column of its own, so that like stands above like. */
export function metricColumns(rows: Series[]): MetricColumn[] {
  const counted = new Map<string, Pick<Spark, "label" | "unit"> & { count: number }>();
  for (const { label, unit } of rows.flatMap((series) => series.sparks)) {
    const key = JSON.stringify([label, unit]);
    counted.set(key, { label, unit, count: (counted.get(key)?.count ?? 0) + 1 });
  }
  const shown = [...counted.values()].sort((a, b) => b.count - a.count).slice(0, MOST_COLUMNS);
  return shown.map(({ label, unit }) => {
    const isAmbiguous = unit !== null && shown.some((other) => other.label === label && other.unit !== unit);
    return { label, unit, name: isAmbiguous ? `${label} (${unit})` : label };
  });
}

export function sparkIn(series: Series, column: MetricColumn): Spark | undefined {
  return series.sparks.find(({ label, unit }) => label === column.label && unit === column.unit);
}

/** By a metric, with those that lack it last; without one, the troubled first. */
export function sortRows(rows: Series[], column: MetricColumn | undefined, ascending: boolean): Series[] {
  const rank = (series: Series): number => {
    if (!column) return -series.trouble;
    const value = sparkIn(series, column)?.values.at(-1);
    return value == null ? Number.MAX_VALUE : ascending ? value : -value;
  };
  return rows.toSorted((a, b) => rank(a) - rank(b));
}
