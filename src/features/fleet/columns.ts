import { valueIn } from "@/core/fields/metric";
import { columnTotals } from "@/core/totals/column-totals";
import { sameTotalAmong } from "@/core/totals/same-total";
import type { Spark } from "@/core/trends/sparks";
import { currencyOf } from "@/core/values/currency";
import type { Column, ColumnTotal } from "@/core/view/blocks";
import { uniqueNamer } from "@/core/view/unique";
import type { Series } from "@/features/trends/series-name";

export interface MetricColumn extends Pick<Spark, "field" | "label" | "unit"> {
  /** Unique among the columns. */
  name: string;
  /** By the id of each series that has it. */
  sparks: Map<string, Spark>;
}

/** Every metric of these series, the most widely shared first. Units that convert share a column; currencies do not. */
export function metricColumns(rows: Series[]): MetricColumn[] {
  const byField = new Map<string, Omit<MetricColumn, "name">[]>();
  const unitsOf = new Map<string, Set<string | null>>();
  for (const { field, unit } of rows.flatMap(({ sparks }) => sparks))
    unitsOf.set(field, (unitsOf.get(field) ?? new Set()).add(unit));
  for (const { id, sparks } of rows) {
    for (const spark of sparks) {
      const { field, label, unit } = spark;
      const alike = byField.get(field) ?? [];
      const isSameTotal = sameTotalAmong([...(unitsOf.get(field) ?? [])]);
      const column = alike.find((each) => isSameTotal(each.unit, unit));
      // Cents of no named currency take the name of the currency that joins them.
      if (column && currencyOf(column.unit)?.code === "") column.unit = unit;
      if (column) column.sparks.set(id, spark);
      else byField.set(field, [...alike, { field, label, unit, sparks: new Map([[id, spark]]) }]);
    }
  }
  const unique = uniqueNamer();
  return [...byField.values()]
    .flatMap((alike) =>
      alike.map((column) => {
        const { label, unit } = column;
        return { ...column, name: unique(alike.length > 1 && unit !== null ? `${label} (${unit})` : label) };
      }),
    )
    .sort((a, b) => b.sparks.size - a.sparks.size);
}

/** A series' latest value, in the column's unit. */
function latestIn({ sparks, unit }: MetricColumn, series: Series): number | null {
  const spark = sparks.get(series.id);
  const value = spark?.values.at(-1);
  return spark && value != null ? valueIn(unit, { value, unit: spark.unit }) : null;
}

/** By a metric, with those that lack it last; without one, the troubled first. */
export function sortRows(rows: Series[], column: MetricColumn | undefined, ascending: boolean): Series[] {
  const rank = (series: Series): number => {
    if (!column) return -series.trouble;
    const value = latestIn(column, series);
    return value === null ? Number.MAX_VALUE : ascending ? value : -value;
  };
  return rows.toSorted((a, b) => rank(a) - rank(b));
}

/** For each column, its total if it adds up, by the same rule as a report's tables. */
export function totalsOf(rows: Series[], columns: MetricColumn[]): (ColumnTotal | undefined)[] {
  const totals = columnTotals({
    columns: [
      ...columns.map(({ label, unit }): Column => ({ key: label, label, type: "number", unit })),
      { key: "name", label: "Name", type: "text", unit: null },
    ],
    rows: rows.map((series) => [
      ...columns.map((column) => latestIn(column, series)),
      series.subject ?? series.id,
    ]),
  });
  return columns.map((_, at) => totals.find(({ column }) => column === at));
}
