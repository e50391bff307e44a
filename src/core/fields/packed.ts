import type { Metric } from "./metric";

// A series stores the metrics of every report, so they are written as lists, without what is usual.

type Packed = [
  path: string,
  label: string,
  value: number,
  unit?: string | null,
  /** Null where it is the same as the path. */
  field?: string | null,
  kind?: Metric["kind"] | null,
  text?: string | null,
  decimal?: Metric["decimal"] | null,
];

/** Settled metrics, as a series' point stores them. */
export function packMetrics(metrics: Metric[]): string {
  return JSON.stringify(metrics.map(pack));
}

function pack({ path, label, value, unit, field, kind, text, decimal }: Metric): Packed {
  const ownField = field === path ? null : field;
  if (kind !== "number" || text !== undefined || decimal)
    return [path, label, value, unit, ownField, kind, text ?? null, decimal ?? null];
  return unit === null && ownField === null ? [path, label, value] : [path, label, value, unit, ownField];
}

export function unpackMetrics(json: string): Metric[] {
  return (JSON.parse(json) as Packed[]).map(
    ([path, label, value, unit = null, field, kind, text, decimal]) => {
      const metric: Metric = { field: field ?? path, path, label, kind: kind ?? "number", value, unit };
      if (typeof text === "string") metric.text = text;
      if (decimal) metric.decimal = decimal;
      return metric;
    },
  );
}

/** False for what 0.1.0 stored, which is a list of objects. */
export const isPacked = (json: string): boolean => !json.startsWith("[{");
