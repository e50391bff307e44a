import type { Range } from "@/core/attention/outliers";
import { judge, type Step } from "@/core/attention/unusual";
import type { Metric } from "@/core/view/view";
import { FORGOTTEN_AFTER, type SeriesState, type MetricState } from "./state";

export const METRICS_PER_SERIES = 500;

export interface MetricFindings {
  tracked: Metric[];
  unusual: { metric: Metric; usual: Range }[];
  /** The labels that the report before had, and this one lacks. */
  lost: string[];
}

/** Takes in the metrics of the series' newest report. */
export function trackMetrics(state: SeriesState, metrics: Metric[], step: Step): MetricFindings {
  const findings: MetricFindings = { tracked: [], unusual: [], lost: [] };
  let byLabel: Map<string, MetricState> | undefined;
  const newcomers: Metric[] = [];

  const take = (known: MetricState, metric: Metric): void => {
    const wasThere = known.turn === state.turn - 1;
    known.turn = state.turn;
    const usual = judge(known, metric, wasThere || !step.corrects ? step : { ...step, corrects: false });
    if (usual) findings.unusual.push({ metric, usual });
    findings.tracked.push(metric);
  };

  metrics.forEach((metric, index) => {
    let known = state.metrics[index];
    if (known?.label !== metric.label) {
      byLabel ??= new Map(state.metrics.map((each) => [each.label, each]));
      known = byLabel.get(metric.label);
    }
    if (!known) return void newcomers.push(metric);
    // Seconds are not to be judged against milliseconds.
    if ((known.unit ?? null) !== metric.unit) Object.assign(known, blank(metric));
    take(known, metric);
  });
  if (findings.tracked.length === state.metrics.length && newcomers.length === 0) return findings;

  findings.lost = state.metrics.filter((each) => each.turn === state.turn - 1).map((each) => each.label);
  const isCrowded = state.metrics.length + newcomers.length > METRICS_PER_SERIES;
  state.metrics = state.metrics.filter((each) => state.turn - each.turn < (isCrowded ? 1 : FORGOTTEN_AFTER));
  for (const metric of newcomers.slice(0, METRICS_PER_SERIES - state.metrics.length)) {
    const known = blank(metric);
    state.metrics.push(known);
    take(known, metric);
  }
  if (newcomers.length > 0) {
    const tracked = new Set(findings.tracked);
    findings.tracked = metrics.filter((metric) => tracked.has(metric));
  }
  return findings;
}

function blank({ label, unit }: Metric): MetricState {
  return {
    label,
    unit: unit ?? undefined,
    turn: -1,
    recent: "",
    extremes: "",
    odd: undefined,
    spike: undefined,
  };
}
