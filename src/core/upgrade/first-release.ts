import type { Rule } from "@/core/attention/rule";
import { type Field, fieldAt, isWrapper, UNNAMED_LIST } from "@/core/fields/field";
import type { Metric } from "@/core/fields/metric";
import { type History, rounded } from "@/core/series/history";
import type { MetricState, SeriesState } from "@/core/series/state";

// All that is known of the JSON that 0.1.0 stored for a series. It knew a metric only by its label, and a label does
// not always tell the field. So a stored metric or rule is first given a likely field and no path, and is tied to its
// real field by the first payload that is seen to have it.

interface OldMetricState {
  label: string;
  unit?: string;
  turn: number;
  recent: string;
  extremes: string;
  odd?: string;
  spike?: [at: number, value: number];
}
type OldState = Omit<SeriesState, "metrics"> & { metrics: OldMetricState[]; emptyLists?: string[] };
type OldRule = Omit<Rule, "field" | "path">;

const UNKNOWN_PATH = "label:";

const guessField = (label: string): Pick<Field, "field" | "path"> => ({
  field: readLabel(label).field,
  path: UNKNOWN_PATH + label,
});

/** A series' stored state, whichever release wrote it. */
export function readState(json: string): SeriesState {
  const state = JSON.parse(json) as SeriesState | OldState;
  if (!isOld(state)) return state;
  const { emptyLists, metrics, ...rest } = state;
  return { ...rest, metrics: metrics.map(upgradeMetric) };
}

function isOld(state: SeriesState | OldState): state is OldState {
  return typeof state.metrics[0]?.recent === "string";
}

/** A series' stored rules, whichever release wrote them. */
export function readRules(json: string): Rule[] {
  return (JSON.parse(json) as (Rule | OldRule)[]).map((rule) =>
    "field" in rule ? rule : { ...rule, ...guessField(rule.metric) },
  );
}

function upgradeMetric({ label, unit, turn, recent, extremes, odd, spike }: OldMetricState): MetricState {
  return {
    ...guessField(label),
    ...{ label, unit, turn },
    // It may be something that is no longer read as a number, which is no fault of its sender.
    mayGo: true,
    recent: unpack(recent),
    extremes: unpack(extremes).values,
    odd: odd ? unpack(odd) : undefined,
    spike,
  };
}

/** A sample was five base-64 digits, from "#" on without the backslash: a float's top 24 bits, then the weekday. */
function unpack(packed: string): History {
  const digits = [...packed].map((digit) => digit.charCodeAt(0) - 35 - Number(digit > "\\"));
  const samples = Array.from({ length: digits.length / 5 }, (_, at) => digits.slice(at * 5, at * 5 + 5));
  const bits = Uint32Array.from(
    samples,
    (each) => each.slice(0, 4).reduce((all, six) => all * 64 + six) * 256,
  );
  return {
    values: [...new Float32Array(bits.buffer)].map(rounded),
    weekdays: samples.map((each) => each[4] ?? 0),
  };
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
  const steps = label.split(" › ").filter((step) => !isWrapper(step));
  const list = steps.length > 0 ? fieldAt(steps) : UNNAMED_LIST;
  const plainField = (metric: Metric): string => metric.field.replace(/~.*/s, "");
  const lengths = metrics.filter(({ kind }) => kind !== "number");

  const candidates = [
    metrics.filter((metric) => metric.label === label),
    (isLength ? lengths : metrics).filter((metric) => plainField(metric) === field),
    lengths.filter((metric) => plainField(metric) === list),
    // Lists of one length were the columns of one table, which was labelled by the object that held them.
    lengths.filter(({ field: each }) => (each.replace(/\.?[^.]*$/, "") || UNNAMED_LIST) === list),
  ].find((each) => each.length > 0);
  const inUnit = candidates?.filter((metric) => metric.unit === unit) ?? [];
  return inUnit[count - 1] ?? inUnit[0] ?? candidates?.[0];
}

/** Ties what a series still knows only by 0.1.0's labels to the fields of one of its reports. */
export function adoptFields(
  { state, rules }: { state: SeriesState; rules: Rule[] },
  metrics: Metric[],
): void {
  const taken = new Set(state.metrics.map(({ path }) => path));
  for (const known of state.metrics) {
    const metric =
      known.path.startsWith(UNKNOWN_PATH) && metricLabelled(known.label, known.unit ?? null, metrics);
    if (!metric || taken.has(metric.path)) continue;
    taken.add(metric.path);
    Object.assign(known, namesOf(metric), { mayGo: metric.kind === "cell" || undefined });
  }
  for (const rule of rules) {
    const metric = rule.path.startsWith(UNKNOWN_PATH) && metricLabelled(rule.metric, rule.unit, metrics);
    if (metric) Object.assign(rule, { field: metric.field, path: metric.path });
  }
}

const namesOf = ({ field, path, label }: Field): Field => ({ field, path, label });
