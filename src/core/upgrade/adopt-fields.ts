import type { Rule } from "@/core/attention/rule";
import { newBaseline } from "@/core/attention/unusual";
import { type Field, fieldAt, isWrapper, plainField, unitOfPath, UNNAMED_LIST } from "@/core/fields/field";
import { type Metric, METRICS_PER_SERIES, pairMetrics } from "@/core/fields/metric";
import { isPacked, unpackMetrics } from "@/core/fields/packed";
import { type Notation, rememberMarks, settleMetrics } from "@/core/fields/settle";
import type { Derived } from "@/core/report/derive";
import type { MetricState, SeriesState } from "@/core/series/state";
import { convert } from "@/core/values/convert";

// 0.1.0 knew a metric only by its label, and a label does not always tell the field. So its baselines and rules are
// first given a likely field and a stand-in for a path, and are tied to their real field by a payload that has it.

type OldMetric = Pick<Metric, "label" | "value" | "unit">;

interface Series {
  state: SeriesState;
  rules: Rule[];
}

const STAND_IN = "label:";

/** 0.1.0 read `12.400` as 12.4 and `1,250` as 1250, and its owners set their limits by that. */
export const FIRST_RELEASE_DECIMAL = ".";

export function guessField(label: string, unit: string | null): Pick<Field, "field" | "path"> {
  return { field: readLabel(label, unit).field, path: STAND_IN + label };
}

/** Whether a series' stored state has a metric that is not yet tied to its field. Cheap enough to ask of every filing. */
export function hasOnlyLabels(stateJson: string): boolean {
  return stateJson.includes(`"path":"${STAND_IN}`);
}

/** Labels that would have been alike ended in " (rows)", in a unit such as " (ms)", or in a count such as " (2)". */
function readLabel(label: string, unit: string | null): { field: string; isLength: boolean; count: number } {
  const [, name = label, rows, count] = /^(.+?)( \(rows\))?(?: \((\d)\))?$/s.exec(label) ?? [];
  const steps = (unit === null ? name : name.replace(` (${unit})`, "")).split(" › ");
  return { field: fieldAt(steps), isLength: rows !== undefined, count: Number(count ?? 1) };
}

/** The metric to which 0.1.0 gave this label. */
function metricLabelled(label: string, unit: string | null, all: Metric[]): Metric | undefined {
  const { field, isLength, count } = readLabel(label, unit);
  // `cost_usd` and `cost_eur` were both "Cost" when they came in turn.
  const metrics = all.filter(
    (each) => each.unit === unit || convert(1, unit, unitOfPath(each.path)) !== null,
  );
  // A list was labelled by its last key, even where that is a wrapper.
  const list = fieldAt(label.split(" › ").filter((step) => !isWrapper(step))) || UNNAMED_LIST;
  const lengths = metrics.filter(({ kind }) => kind !== "number");
  // Lists of one length were the columns of one table, which was labelled by the object that held them.
  const inside = lengths.filter((each) => (each.field.replace(/\.?[^.]*$/, "") || UNNAMED_LIST) === list);
  const columns = inside.filter((each) =>
    inside.some((other) => other !== each && other.value === each.value),
  );

  const same = metrics.find((metric) => metric.label === label);
  const candidates = [
    (isLength ? lengths : metrics).filter((metric) => plainField(metric.field) === field),
    lengths.filter((metric) => plainField(metric.field) === list),
    columns,
  ].find((each) => each.length > 0);
  const inUnit = candidates?.filter((metric) => metric.unit === unit) ?? [];
  return same ?? inUnit[count - 1] ?? inUnit[0] ?? candidates?.[0];
}

/** Ties what a series still knows only by 0.1.0's labels to the fields of one of its reports. */
export function adoptFields({ state, rules }: Series, metrics: Metric[]): void {
  for (const known of state.metrics) {
    const metric =
      known.path.startsWith(STAND_IN) && metricLabelled(known.label, known.unit ?? null, metrics);
    if (!metric || state.metrics.some(({ path }) => path === metric.path)) continue;
    const { field, path, label, kind } = metric;
    Object.assign(known, { field, path, label, mayGo: kind === "cell" || undefined });
  }
  for (const rule of rules) {
    const metric = rule.path.startsWith(STAND_IN) && metricLabelled(rule.metric, rule.unit, metrics);
    if (metric)
      Object.assign(rule, { field: metric.field, path: metric.path, unit: rule.unit ?? metric.unit });
  }
}

/**
 * Settles a stored report's metrics anew. What its series knew when it came is gone, but its point, whichever release
 * wrote it, kept the reading that this led to. 0.1.0 only assumed its decimal mark, so one that the `series` has
 * shown comes first.
 */
export function settleAsStored(metrics: Metric[], pointJson: string, series: Notation[] = []): Metric[] {
  if (!metrics.some(({ readings }) => readings)) return metrics;
  if (isPacked(pointJson)) return settleMetrics(metrics, unpackMetrics(pointJson)).metrics;
  const known = (JSON.parse(pointJson) as OldMetric[]).flatMap((stored): Notation | [] => {
    const metric = metricLabelled(stored.label, stored.unit, metrics);
    if (!metric) return [];
    const { field, path, unit } = metric;
    const decimal = pairMetrics([metric], series)[0]?.decimal;
    return { field, path, unit, decimal, formerDecimal: FIRST_RELEASE_DECIMAL };
  });
  return settleMetrics(metrics, known).metrics;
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
  const metrics = settleAsStored(latest.metrics, oldMetricsJson);
  adoptFields(series, metrics);

  for (const old of JSON.parse(oldMetricsJson) as OldMetric[]) {
    const metric = metricLabelled(old.label, old.unit, metrics);
    const [known] = metric ? pairMetrics([metric], series.state.metrics) : [];
    if (!metric || !known) continue;
    if (old.value === metric.value) {
      // The same number, whose unit is now understood: cents, or a currency that stands beside it.
      known.unit = metric.unit ?? undefined;
      for (const rule of series.rules)
        if (rule.path === metric.path && rule.unit === old.unit) rule.unit = metric.unit;
    } else if (convert(old.value, old.unit, metric.unit) !== metric.value) {
      forgetMisread(known);
    }
  }

  // What 0.1.0 did not count, such as the length of a list of bullets, can take a limit at once.
  const { state } = series;
  const partners = pairMetrics(metrics, state.metrics);
  const added = metrics.flatMap(({ field, path, label, unit }, at) =>
    partners[at]
      ? []
      : {
          field,
          path,
          label,
          unit: unit ?? undefined,
          lastSeen: state.reportNumber,
          mayGo: true,
          ...newBaseline(),
        },
  );
  state.metrics = [...state.metrics, ...added].slice(0, METRICS_PER_SERIES);
  rememberMarks(state.metrics, metrics);
  for (const known of state.metrics) if (known.decimal === ",") forgetMisread(known);

  for (const { id, columns, rows } of latest.tables) {
    const known = state.tables.find((table) => table.id === id);
    if (known && rows > 0) known.columns = columns;
  }
}

/** What seemed usual for a metric that 0.1.0 misread says nothing. Its limits stay as their owner typed them. */
function forgetMisread(known: MetricState): void {
  Object.assign(known, newBaseline(), { outliers: undefined, spike: undefined });
}
