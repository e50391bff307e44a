import type { Range } from "@/core/attention/outliers";
import { judge, newBaseline, rescale, type Step } from "@/core/attention/unusual";
import { type Metric, METRICS_PER_SERIES, pairMetrics, valueIn } from "@/core/fields/metric";
import { FORGOTTEN_AFTER, type SeriesState, type MetricState } from "./state";

export interface MetricFindings {
  tracked: Metric[];
  unusual: { metric: Metric; usual: Range }[];
  /** The labels of metrics that the report before had, and this one lacks. */
  lost: string[];
}

/** Takes in the metrics of the series' newest report. */
export function trackMetrics(state: SeriesState, metrics: Metric[], step: Step): MetricFindings {
  const tracked = metrics.slice(0, METRICS_PER_SERIES);
  const findings: MetricFindings = { tracked, unusual: [], lost: [] };
  const forerunners = pairMetrics(tracked, state.metrics);

  const present = tracked.map((metric, at) => {
    const known = continued(forerunners[at], metric);
    const corrects = step.corrects && known.turn === state.turn - 1;
    known.turn = state.turn;
    const usual = judge(known, metric, { ...step, corrects });
    if (usual) findings.unusual.push({ metric, usual });
    return known;
  });

  const paired = new Set(forerunners);
  const absent = state.metrics.filter(
    (each) => !paired.has(each) && state.turn - each.turn < FORGOTTEN_AFTER,
  );
  findings.lost = absent
    .filter((each) => each.turn === state.turn - 1 && !each.mayGo)
    .map((each) => each.label);
  state.metrics = [...present, ...absent].slice(0, METRICS_PER_SERIES);
  return findings;
}

/** What is known of a metric, under its present names and in its present unit. */
function continued(known: MetricState | undefined, { field, path, label, kind, unit }: Metric): MetricState {
  const present = { field, path, label, unit: unit ?? undefined, mayGo: kind === "cell" || undefined };
  const factor = known ? valueIn(unit, { value: 1, unit: known.unit ?? null }) : null;
  // Euros are not to be judged against dollars.
  if (!known || factor === null) return { ...present, turn: -1, ...newBaseline() };
  if (factor !== 1) rescale(known, factor);
  return Object.assign(known, present);
}
