import {
  convertBaseline,
  newBaseline,
  observe,
  type Step,
  type UnusualNumber,
} from "@/core/attention/unusual";
import { type Metric, METRICS_PER_SERIES, pairMetrics } from "@/core/fields/metric";
import { FORGOTTEN_AFTER, type SeriesState, type MetricState } from "./state";

export interface MetricFindings {
  unusual: UnusualNumber[];
  /** The labels of metrics that the report before had, and this one lacks. */
  lost: string[];
}

/** Takes in the metrics of the series' current report. */
export function trackMetrics(state: SeriesState, metrics: Metric[], step: Step): MetricFindings {
  const tracked = metrics.slice(0, METRICS_PER_SERIES);
  const findings: MetricFindings = { unusual: [], lost: [] };
  const partners = pairMetrics(tracked, state.metrics);

  const correction = { ...step, corrects: true };
  const addition = { ...step, corrects: false };
  const present = tracked.map((metric, at) => {
    const known = continued(partners[at], metric);
    const corrects = step.corrects && known.lastSeen === state.reportNumber - 1;
    known.lastSeen = state.reportNumber;
    const usual = observe(known, metric, corrects ? correction : addition);
    if (usual) findings.unusual.push({ ...metric, usual });
    return known;
  });

  const paired = new Set(partners);
  const absent = state.metrics.filter(
    (each) => !paired.has(each) && state.reportNumber - each.lastSeen < FORGOTTEN_AFTER,
  );
  findings.lost = absent
    .filter((each) => each.lastSeen === state.reportNumber - 1 && !each.mayGo)
    .map((each) => each.label);
  state.metrics = [...present, ...absent].slice(0, METRICS_PER_SERIES);
  return findings;
}

/** What is known of a metric, under its present names and in its present unit. */
function continued(known: MetricState | undefined, { field, path, label, kind, unit }: Metric): MetricState {
  const state: MetricState =
    known && convertBaseline(known, unit) ? known : { field, path, label, lastSeen: -1, ...newBaseline() };
  state.field = field;
  state.path = path;
  state.label = label;
  state.unit = unit ?? undefined;
  state.mayGo = kind === "cell" || undefined;
  return state;
}
