import type { Field } from "@/core/fields/field";
import { findNamed, type Metric, pairMetrics, valueIn } from "@/core/fields/metric";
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

/** A field's lines: one, unless it came in units that do not convert. */
interface FieldLines extends Field {
  lines: Line[];
}

interface Line {
  unit: string | null;
  points: Numbered[];
  /** How many readings share one high and one low; 1 until the line is thinned. */
  stretch: number;
  /** The `number` of the reading that gave its last point. */
  lastNumber: number;
  /** The reading that followed its last point. */
  gap: Numbered | null;
}
/** A point with the count of readings before its own. */
type Numbered = Point & { number: number };

/** Turns a series' readings, given newest first, into lines. Its memory for points is bounded. */
export class TrendBuilder {
  readonly #limits: TrendLimits;
  readonly #name: string | undefined;
  readonly #fields: FieldLines[] = [];
  /** The fields that `#name` means. The newest reading that has any decides. */
  #named: FieldLines[] = [];
  #lineCount = 0;
  readonly #periods = new Set<string>();
  #unbroken: Line[] = [];
  #count = 0;

  /** With a `name`, which is a label or a key, only that metric has lines. */
  constructor(limits: TrendLimits, name?: string) {
    this.#name = name;
    this.#limits = limits;
  }

  add({ report_seq, at, period, metrics }: Reading): void {
    const wasCorrected = period !== null && this.#periods.has(period);
    if (wasCorrected) return;
    if (period !== null) this.#periods.add(period);

    const number = this.#count++;
    const present: Line[] = [];
    for (const [field, metric] of this.#withFields(metrics)) {
      const line = this.#lineOf(field, metric);
      if (!line) continue;
      if (line.gap) line.points.push(line.gap);
      line.points.push({ at, value: valueIn(line.unit, metric), report_seq, number });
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
    return this.#fields.flatMap(({ field, label, lines }) =>
      lines.map((line) => {
        thin(line, this.#room());
        return { field, label, unit: line.unit, points: line.points.toReversed(), thinned: line.stretch > 1 };
      }),
    );
  }

  #room(): number {
    const share = Math.floor(this.#limits.points / this.#lineCount);
    return Math.max(FEWEST_POINTS, Math.min(this.#limits.pointsPerLine, share));
  }

  /** Each wanted metric of a reading, beside its field. */
  #withFields(metrics: Metric[]): [FieldLines, Metric][] {
    const known = pairMetrics(metrics, this.#fields);
    const pairs = metrics.flatMap((metric, at): [FieldLines, Metric][] => {
      const { field, path, label } = metric;
      if (known[at]) return [[known[at], metric]];
      const added = { field, path, label, lines: [] };
      if (this.#fields.length < MAX_LINES) this.#fields.push(added);
      return this.#fields.at(-1) === added ? [[added, metric]] : [];
    });
    if (this.#name === undefined) return pairs;

    if (this.#named.length === 0) this.#named = findNamed(this.#name, this.#fields);
    return pairs.filter(([field]) => this.#named.includes(field));
  }

  #lineOf({ lines }: FieldLines, metric: Metric): Line | undefined {
    const line = lines.find(({ unit }) => valueIn(unit, metric) !== null);
    if (line || this.#lineCount >= MAX_LINES) return line;
    this.#lineCount++;
    lines.push({ unit: metric.unit, points: [], stretch: 1, lastNumber: -1, gap: null });
    return lines.at(-1);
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
