import type { Rule } from "@/core/attention/rule";
import { newBaseline } from "@/core/attention/unusual";
import { type Field, fieldAt, isWrapper, UNNAMED_LIST } from "@/core/fields/field";
import { type Metric, METRICS_PER_SERIES, pairMetrics } from "@/core/fields/metric";
import type { Derived } from "@/core/report/derive";
import type { SeriesState } from "@/core/series/state";
import { convert } from "@/core/values/convert";

// 0.1.0 knew a metric only by its label, and a label does not always tell the field. So its baselines and rules are
// first given a likely field and a stand-in for a path, and are tied to their real field by a payload that has it.

type OldMetric = Pick<Metric, "label" | "value" | "unit">;

interface Series {
  state: SeriesState;
  rules: Rule[];
}

const STAND_IN = "label:";

export function guessField(label: string): Pick<Field, "field" | "path"> {
  return { field: readLabel(label).field, path: STAND_IN + label };
}

/** Whether a series' stored state has a metric that is not yet tied to its field. Cheap enough to ask of every filing. */
export function hasOnlyLabels(stateJson: string): boolean {
  return stateJson.includes('"recent":"') || stateJson.includes(`"path":"${STAND_IN}`);
}

/** Labels that would have been alike ended in " (rows)", in a unit such as " (ms)", or in a count such as " (2)". */
function readLabel(label: string): { field: string; isLength: boolean; count: number } {
  const [, name = label, rows, count] = /^(.+?)( \(rows\))?(?: \((\d)\))?$/s.exec(label) ?? [];
  return { field: fieldAt(name.split(" › ")), isLength: rows !== undefined, count: Number(count ?? 1) };
}

/** The metric to which 0.1.0 gave this label. */
function metricLabelled(label: string, unit: string | null, metrics: Metric[]): Metric | undefined {
  const { field, isLength, count } = readLabel(label);
  // A list was labelled by its last key, even where that is a wrapper.
  const list = fieldAt(label.split(" › ").filter((step) => !isWrapper(step))) || UNNAMED_LIST;
  const plainField = (metric: Metric): string => metric.field.replace(/~.*/s, "");
  const lengths = metrics.filter(({ kind }) => kind !== "number");
  // Lists of one length were the columns of one table, which was labelled by the object that held them.
  const inside = lengths.filter((each) => (each.field.replace(/\.?[^.]*$/, "") || UNNAMED_LIST) === list);
  const columns = inside.filter((each) =>
    inside.some((other) => other !== each && other.value === each.value),
  );

  const same = metrics.find((metric) => metric.label === label);
  const candidates = [
    (isLength ? lengths : metrics).filter((metric) => plainField(metric) === field),
    lengths.filter((metric) => plainField(metric) === list),
    columns,
  ].find((each) => each.length > 0);
  const inUnit = candidates?.filter((metric) => metric.unit === unit) ?? [];
  return same ?? inUnit[count - 1] ?? inUnit[0] ?? candidates?.[0];
}

/** Ties what a series still knows only by 0.1.0's labels to the fields of one of its reports. */
export function adoptFields({ state, rules }: Series, metrics: Metric[]): void {
  const taken = new Set(state.metrics.map(({ path }) => path));
  for (const known of state.metrics) {
    const metric =
      known.path.startsWith(STAND_IN) && metricLabelled(known.label, known.unit ?? null, metrics);
    if (!metric || taken.has(metric.path)) continue;
    const { field, path, label, kind } = metric;
    taken.add(path);
    Object.assign(known, { field, path, label, mayGo: kind === "cell" || undefined });
  }
  for (const rule of rules) {
    const metric = rule.path.startsWith(STAND_IN) && metricLabelled(rule.metric, rule.unit, metrics);
    if (metric) Object.assign(rule, { field: metric.field, path: metric.path });
  }
}

/**
 * Adopts the fields of the last report that 0.1.0 filed. Seeing that payload read both ways shows where only the
 * reading has changed, which must not look like news when the next report comes.
 */
export function adoptLatest(
  series: Series,
  oldMetricsJson: string,
  latest: Pick<Derived, "metrics" | "tables">,
): void {
  adoptFields(series, latest.metrics);

  for (const old of JSON.parse(oldMetricsJson) as OldMetric[]) {
    const metric = metricLabelled(old.label, old.unit, latest.metrics);
    const [known] = metric ? pairMetrics([metric], series.state.metrics) : [];
    if (!metric || !known) continue;
    if (old.value === metric.value) {
      // The same number, whose unit is now understood: cents, or a currency that stands beside it.
      known.unit = metric.unit ?? undefined;
      for (const rule of series.rules)
        if (rule.path === metric.path && rule.unit === old.unit) rule.unit = metric.unit;
    } else if (convert(old.value, old.unit, metric.unit) !== metric.value) {
      // It was misread, so what seemed usual says nothing.
      Object.assign(known, newBaseline(), { outliers: undefined, spike: undefined });
    }
  }

  // What 0.1.0 did not count, such as the length of a list of bullets, can take a limit at once.
  const { state } = series;
  const forerunners = pairMetrics(latest.metrics, state.metrics);
  const added = latest.metrics.flatMap(({ field, path, label, unit }, at) =>
    forerunners[at]
      ? []
      : { field, path, label, unit: unit ?? undefined, lastSeen: state.reportNumber, mayGo: true, ...newBaseline() },
  );
  state.metrics = [...state.metrics, ...added].slice(0, METRICS_PER_SERIES);

  for (const { id, columns, rows } of latest.tables) {
    const known = state.tables.find((table) => table.id === id);
    if (known && rows > 0) known.columns = columns;
  }
}
