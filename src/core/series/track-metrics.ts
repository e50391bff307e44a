import type { Range } from "@/core/attention/far-out";
import { judge, type Step } from "@/core/attention/unusual";
import type { Metric } from "@/core/view/view";
import { FORGOTTEN_AFTER, type Memory, type MetricMemory } from "./memory";

export const METRICS_PER_SERIES = 500;

export interface MetricFindings {
  tracked: Metric[];
  unusual: { metric: Metric; usual: Range }[];
  /** The labels that the report before had, and this one lacks. */
  lost: string[];
}

/** Takes in the metrics of the series' newest report. */
export function trackMetrics(memory: Memory, metrics: Metric[], step: Step): MetricFindings {
  const findings: MetricFindings = { tracked: [], unusual: [], lost: [] };
  let byLabel: Map<string, MetricMemory> | undefined;
  const newcomers: Metric[] = [];

  const take = (known: MetricMemory, metric: Metric): void => {
    const wasThere = known.turn === memory.turn - 1;
    known.turn = memory.turn;
    const usual = judge(known, metric, wasThere || !step.corrects ? step : { ...step, corrects: false });
    if (usual) findings.unusual.push({ metric, usual });
    findings.tracked.push(metric);
  };

  metrics.forEach((metric, index) => {
    let known = memory.metrics[index];
    if (known?.label !== metric.label) {
      byLabel ??= new Map(memory.metrics.map((each) => [each.label, each]));
      known = byLabel.get(metric.label);
    }
    if (!known) return void newcomers.push(metric);
    // Seconds are not to be judged against milliseconds.
    if ((known.unit ?? null) !== metric.unit) Object.assign(known, blank(metric));
    take(known, metric);
  });
  if (findings.tracked.length === memory.metrics.length && newcomers.length === 0) return findings;

  findings.lost = memory.metrics.filter((each) => each.turn === memory.turn - 1).map((each) => each.label);
  const isCrowded = memory.metrics.length + newcomers.length > METRICS_PER_SERIES;
  memory.metrics = memory.metrics.filter(
    (each) => memory.turn - each.turn < (isCrowded ? 1 : FORGOTTEN_AFTER),
  );
  for (const metric of newcomers.slice(0, METRICS_PER_SERIES - memory.metrics.length)) {
    const known = blank(metric);
    memory.metrics.push(known);
    take(known, metric);
  }
  if (newcomers.length > 0) {
    const tracked = new Set(findings.tracked);
    findings.tracked = metrics.filter((metric) => tracked.has(metric));
  }
  return findings;
}

function blank({ label, unit }: Metric): MetricMemory {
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
