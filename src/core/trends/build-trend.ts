import type { Metric } from "@/core/view/view";
import type { TrendLine } from "./trend";

/** One report's place in its series. */
export interface Reading {
  report_seq: number;
  at: Date;
  period: string | null;
  metrics: Metric[];
}

type Point = Pick<Reading, "report_seq" | "at"> & { value: number | null };

/** Its points name their reports by seq: ids are worth looking up only for the points that are kept. */
export type BuiltLine = Omit<TrendLine, "points"> & { points: Point[] };

export interface TrendLimits {
  pointsPerLine: number;
  /** Shared by all the lines. */
  points: number;
}

const MAX_LINES = 500;
const FEWEST_POINTS = 12;

interface Line {
  label: string;
  unit: string | null;
  points: Numbered[];
  /** How many readings share one high and one low; 1 until the line is thinned. */
  stretch: number;
  lastNumber: number;
  /** The reading that followed its last point. */
  gap: Numbered | null;
}
type Numbered = Point & { number: number };

/** Turns a series' readings, given newest first, into lines. Its memory for points is bounded. */
export class TrendBuilder {
  readonly #limits: TrendLimits;
  readonly #lines = new Map<string, Line>();
  readonly #periods = new Set<string>();
  #unbroken: Line[] = [];
  #count = 0;

  constructor(limits: TrendLimits) {
    this.#limits = limits;
  }

  add({ report_seq, at, period, metrics }: Reading): void {
    const wasCorrected = period !== null && this.#periods.has(period);
    if (wasCorrected) return;
    if (period !== null) this.#periods.add(period);

    const number = this.#count++;
    const present: Line[] = [];
    for (const metric of metrics) {
      const line = this.#lineOf(metric);
      if (!line) continue;
      if (line.gap) line.points.push(line.gap);
      line.points.push({ at, value: metric.value, report_seq, number });
      line.gap = null;
      line.lastNumber = number;
      present.push(line);
      if (line.points.length > 2 * this.#room()) thin(line, this.#room());
    }
    for (const line of this.#unbroken) {
      if (line.lastNumber !== number) line.gap = { at, value: null, report_seq, number };
    }
    this.#unbroken = present;
  }

  /** The newest report's metrics come first, in its order. */
  lines(): BuiltLine[] {
    return [...this.#lines.values()].map((line) => {
      thin(line, this.#room());
      const points = line.points.toReversed();
      return { label: line.label, unit: line.unit, points, thinned: line.stretch > 1 };
    });
  }

  #room(): number {
    const share = Math.floor(this.#limits.points / this.#lines.size);
    return Math.max(FEWEST_POINTS, Math.min(this.#limits.pointsPerLine, share));
  }

  #lineOf({ label, unit }: Metric): Line | undefined {
    const key = unit === null ? label : `${label}\0${unit}`;
    if (!this.#lines.has(key) && this.#lines.size < MAX_LINES) {
      this.#lines.set(key, { label, unit, points: [], stretch: 1, lastNumber: -1, gap: null });
    }
    return this.#lines.get(key);
  }
}

/** Doubles the stretch until the line fits. */
function thin(line: Line, room: number): void {
  if (line.stretch > 1) line.points = extremes(line);
  while (line.points.length > room) {
    line.stretch *= 2;
    line.points = extremes(line);
  }
}

/** The two ends, and of each stretch its high, its low and a gap. */
function extremes({ points, stretch }: Line): Numbered[] {
  const stretchOf = (point: Numbered): number => Math.floor(point.number / stretch);
  const kept = new Map<number, { low?: Numbered; high?: Numbered; gap?: Numbered }>();
  for (const point of points) {
    const best = kept.get(stretchOf(point)) ?? {};
    kept.set(stretchOf(point), best);
    if (point.value === null) best.gap ??= point;
    else {
      if (point.value < (best.low?.value ?? Infinity)) best.low = point;
      if (point.value > (best.high?.value ?? -Infinity)) best.high = point;
    }
  }
  return points.filter((point, index) => {
    const { low, high, gap } = kept.get(stretchOf(point)) ?? {};
    return point === low || point === high || point === gap || index === 0 || index === points.length - 1;
  });
}
