import type { ItemContent } from "@/core/attention/item";
import type { AttentionKind } from "@/core/attention/kinds";
import { SeriesMonitor } from "@/core/series/monitor";
import { outlineTables } from "@/core/series/outline";
import { type IncomingReport, newSeriesState, type MonitoredSeries } from "@/core/series/state";
import { DAY, HOUR } from "@/core/time";
import { buildView } from "@/core/view/build";

/** A Monday, at midnight UTC. */
export const MONDAY = Date.UTC(2027, 0, 4);

export const ERRORS = {
  field: "errors",
  path: "errors",
  label: "Errors",
  kind: "number",
  unit: null,
} as const;

/** One series driven by hand. Its state goes through JSON at every step, as it does in the store. */
export class SimulatedSeries {
  readonly opened: (ItemContent & { at: number })[] = [];
  readonly open = new Map<string, ItemContent>();
  private state: MonitoredSeries | undefined;
  private ids = 0;
  wakeAt: number | null = null;

  file(now: number, report: Partial<IncomingReport> = {}): string[] {
    this.passTo(now);
    // A report that lies elsewhere than at its filing has that moment as its period.
    const span = report.at === undefined ? null : { first: report.at, last: report.at };
    const base = { id: `r${this.ids++}`, at: now, span, period: null, title: "Health", schema_version: 1 };
    return this.act(now, (monitor) =>
      monitor.receive(
        { ...base, status: "ok", preview: "{}", metrics: [], texts: [], tables: [], ...report },
        now,
      ),
    ).warnings;
  }

  measure(now: number, value: number, more: Partial<IncomingReport> = {}): void {
    this.file(now, { metrics: [{ ...ERRORS, value }], ...more });
  }

  passTo(now: number): void {
    for (let at = this.wakeAt; at !== null && at <= now; at = this.wakeAt) {
      this.act(at, (monitor) => monitor.wake(at));
    }
  }

  act<Result>(now: number, action: (monitor: SeriesMonitor) => Result): Result {
    const source = { id: "s", agent_name: "watchman", report_type: "ops.fleet_health", subject: null };
    const series = this.state ?? {
      ...source,
      archived: false,
      schedule: {},
      rules: [],
      settings: [],
      state: newSeriesState(now),
    };
    const monitor = new SeriesMonitor(series, () => `i${this.ids++}`);
    const result = action(monitor);
    for (const change of monitor.changes) {
      if ("closed" in change) this.open.delete(change.id);
      else if ("updated" in change) Object.assign(this.open.get(change.id) ?? {}, change.updated);
      else {
        this.open.set(change.id, change.opened);
        this.opened.push({ ...change.opened, at: now });
      }
    }
    this.wakeAt = monitor.wakeAt;
    this.state = JSON.parse(JSON.stringify(series)) as MonitoredSeries;
    return result;
  }

  get kinds(): AttentionKind[] {
    return [...this.open.values()].map((item) => item.kind);
  }

  get memorySize(): number {
    return JSON.stringify(this.state?.state).length;
  }
}

export interface Random {
  uniform(low?: number, high?: number): number;
  normal(mean: number, deviation: number): number;
  poisson(rate: number): number;
}

export function seededRandom(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const uniform = (low = 0, high = 1): number => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return low + ((((mixed ^ (mixed >>> 14)) >>> 0) + 0.5) / 2 ** 32) * (high - low);
  };
  return {
    uniform,
    normal: (mean, deviation) =>
      mean + deviation * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    poisson(rate) {
      let count = 0;
      for (let product = uniform(); product > Math.exp(-rate); product *= uniform()) count++;
      return count;
    },
  };
}

export interface MetricModel {
  name: string;
  every: number;
  reports: number;
  value(step: number, random: Random): number;
  /** A tenfold jump, where ten times the drawn value would not be one: ten times 0 is 0. */
  jump?: number;
}

const daily = { every: DAY, reports: 120 };
const isWeekend = (day: number): boolean => Math.floor(day) % 7 >= 5;
const counts = (rate: number): MetricModel => ({
  ...daily,
  name: `Small counts, mean ${rate}`,
  value: (_, random) => random.poisson(rate),
  jump: 10 * rate,
});

export const METRIC_MODELS: MetricModel[] = [
  { ...daily, name: "Steady, 5% noise", value: (_, random) => random.normal(1000, 50) },
  { ...daily, name: "Steady, 20% noise", value: (_, random) => random.normal(1000, 200) },
  {
    ...daily,
    name: "Steady, skewed (log-normal, σ 0.3)",
    value: (_, random) => Math.exp(random.normal(5, 0.3)),
  },
  {
    ...daily,
    name: "Growing by a fixed amount",
    value: (day, random) => (100 + 10 * day) * random.normal(1, 0.05),
  },
  { ...daily, name: "Growing 5% a day", value: (day, random) => 100 * 1.05 ** day * random.normal(1, 0.05) },
  ...[0.4, 0.1].map((share) => ({
    ...daily,
    name: `Weekly, weekends at ${share * 100}%`,
    value: (day: number, random: Random) => (isWeekend(day) ? share : 1) * random.normal(1000, 100),
  })),
  {
    name: "Hourly, nights and weekends at 40%",
    every: HOUR,
    reports: 840,
    value: (hour, random) => (isWeekend(hour / 24) || hour % 24 < 8 ? 0.4 : 1) * random.normal(1000, 100),
  },
  ...[1, 3, 8].map(counts),
];

/** The share of ordinary reports that open an item, and of tenfold jumps after three weeks that do. */
export function unusualRates(model: MetricModel, seeds: number): { falseAlarms: number; caught: number } {
  return simulate(model, seeds, (series, now, draw, jump) => series.measure(now, (jump ?? draw)()));
}

const TABLE_ROWS = 20;

/** As `unusualRates`, for a table whose 20 rows each follow the model. One row jumps at the end. */
export function unusualRowRates(model: MetricModel, seeds: number): { falseAlarms: number; caught: number } {
  return simulate(model, seeds, (series, now, draw, jump) => {
    const rows = Array.from({ length: TABLE_ROWS }, (_, row) => ({
      service: `Service ${String.fromCharCode(65 + row)}`,
      load: row === 7 && jump ? jump() : draw(),
    }));
    const view = buildView({ report_type: "ops.services", display_hint: null, payload: { services: rows } });
    series.file(now, { tables: outlineTables(view) });
  });
}

type Report = (series: SimulatedSeries, now: number, draw: () => number, jump?: () => number) => void;

function simulate(
  model: MetricModel,
  seeds: number,
  report: Report,
): { falseAlarms: number; caught: number } {
  let [falseAlarms, caught] = [0, 0];
  for (let seed = 0; seed < seeds; seed++) {
    const random = seededRandom(seed);
    const series = new SimulatedSeries();
    const start = (seed % 7) * (DAY / model.every);
    const end =
      start + model.reports - Math.floor(random.uniform(0, model.reports - (21 * DAY) / model.every));
    for (let step = start; step < end; step++)
      report(series, MONDAY + step * model.every, () => model.value(step, random));
    falseAlarms += series.opened.length / (end - start);

    const draw = (): number => model.value(end, random);
    report(series, MONDAY + end * model.every, draw, () => model.jump ?? 10 * draw());
    if (series.kinds.includes("unusual")) caught++;
  }
  return { falseAlarms: falseAlarms / seeds, caught: caught / seeds };
}

/** Late items for each report of series whose gaps are drawn at random. */
export function falseLateRate(gap: (random: Random) => number, seeds: number, reports: number): number {
  let late = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const [random, series] = [seededRandom(seed), new SimulatedSeries()];
    for (let count = 0, now = MONDAY; count < reports; count++) series.file((now += Math.round(gap(random))));
    late += series.opened.length;
  }
  return late / seeds / reports;
}

export const IRREGULAR_GAPS: Record<string, (random: Random) => number> = {
  "At random, every 10 minutes on average": (random) => -Math.log(random.uniform()) * (HOUR / 6),
  "At random, every 6 hours on average": (random) => -Math.log(random.uniform()) * 6 * HOUR,
  "At random, every 2 days on average": (random) => -Math.log(random.uniform()) * 2 * DAY,
  "Anything from 1 hour to 3 days apart": (random) => random.uniform(HOUR, 3 * DAY),
};
