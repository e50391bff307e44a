import type { Field } from "@/core/fields/field";
import { findNamed, pairMetrics } from "@/core/fields/metric";
import { comparePlaces, type Place } from "./place";
import { type FieldStats, type Sample, type Stats, statsIn, type Summary } from "./summary";
import { type LinePoint, thin, type Thinnable } from "./thin";
import type { TrendLine } from "./trend";

/** Its points name their reports by seq: ids are worth looking up only for the points that remain after thinning. */
export type BuiltLine = Omit<TrendLine, "points"> & { points: LinePoint[] };

export interface TrendLimits {
  pointsPerLine: number;
  /** Shared by all the lines. */
  points: number;
}

const MAX_LINES = 500;
const FEWEST_POINTS = 12;

/** A field's lines: one, unless it came in units that do not convert. */
interface FieldLines extends Field, Pick<FieldStats, "good"> {
  lines: Line[];
}

interface Line extends Thinnable {
  unit: string | null;
  /** The `number` of the summary that gave its last points. */
  lastNumber: number;
  /** The first report after those that lacked the metric. It is drawn only if an earlier one has the metric again. */
  gap: LinePoint | null;
  oldest: Sample;
  newest: Sample;
  /** Whether some of its points stand for several reports. */
  isSummarized: boolean;
  stopped: boolean;
}

/** Turns a series' summaries, given newest first, into lines. Its memory for points is bounded. */
export class TrendBuilder {
  readonly #limits: TrendLimits;
  readonly #name: string | undefined;
  readonly #fields: FieldLines[] = [];
  /** The fields that `#name` means. The newest summary that has any decides. */
  #named: FieldLines[] = [];
  #lineCount = 0;
  #unbroken: Line[] = [];
  #count = 0;
  #newest: Place | undefined;

  /** With a `name`, which is a label or a key, only that metric has lines. */
  constructor(limits: TrendLimits, name?: string) {
    this.#name = name;
    this.#limits = limits;
  }

  get isByDay(): boolean {
    return this.#newest?.date !== undefined;
  }

  add(summary: Summary): void {
    const number = this.#count;
    this.#count += summary.reports;
    this.#newest ??= summary.newest;

    const present: Line[] = [];
    for (const [field, { stats }] of this.#withFields(summary.fields)) {
      for (const each of stats) {
        const line = this.#lineOf(field, each);
        if (!line) continue;
        extend(line, statsIn(line.unit, each) as Stats, number, summary.isKept);
        present.push(line);
        if (line.points.length > 2 * this.#room()) thin(line, this.#room());
      }
    }
    for (const line of this.#unbroken) {
      if (line.lastNumber !== number) line.gap = pointAt(summary.newest, null, number);
    }
    this.#unbroken = present;
  }

  /** The newest report's metrics come first, in its order. */
  lines(): BuiltLine[] {
    return this.#fields.flatMap(({ field, label, good, lines }) =>
      lines.map((line) => {
        const { unit, oldest, newest } = line;
        // A kept day may overlap reports that are still stored.
        line.points = line.points
          .filter((point) => comparePlaces(point, oldest) >= 0 && comparePlaces(point, newest) <= 0)
          .sort((a, b) => comparePlaces(b, a));
        if (line.points.at(-1)?.seq !== oldest.seq)
          line.points.push(pointAt(oldest, oldest.value, line.lastNumber));
        thin(line, this.#room());

        const thinned = line.stretch > 1 || line.isSummarized;
        const stopped = line.stopped || comparePlaces(newest, this.#newest ?? newest) < 0;
        return {
          field,
          label,
          unit,
          good,
          points: line.points.toReversed(),
          thinned,
          ...(stopped && { stopped }),
        };
      }),
    );
  }

  #room(): number {
    const share = Math.floor(this.#limits.points / this.#lineCount);
    return Math.max(FEWEST_POINTS, Math.min(this.#limits.pointsPerLine, share));
  }

  /** Each wanted metric of a summary, beside its field. */
  #withFields(metrics: FieldStats[]): [FieldLines, FieldStats][] {
    const known = pairMetrics(metrics, this.#fields);
    const pairs = metrics.flatMap((metric, at): [FieldLines, FieldStats][] => {
      const { field, path, label, good } = metric;
      if (known[at]) return [[known[at], metric]];
      const added = { field, path, label, good, lines: [] };
      if (this.#fields.length < MAX_LINES) this.#fields.push(added);
      return this.#fields.at(-1) === added ? [[added, metric]] : [];
    });
    if (this.#name === undefined) return pairs;

    if (this.#named.length === 0) this.#named = findNamed(this.#name, this.#fields);
    return pairs.filter(([field]) => this.#named.includes(field));
  }

  #lineOf({ lines }: FieldLines, stats: Stats): Line | undefined {
    const line = lines.find(({ unit }) => statsIn(unit, stats));
    if (line || this.#lineCount >= MAX_LINES) return line;
    this.#lineCount++;
    const { unit, first: oldest, last: newest } = stats;
    lines.push({
      unit,
      oldest,
      newest,
      points: [],
      stretch: 1,
      lastNumber: -1,
      gap: null,
      isSummarized: false,
      stopped: stats.stopped ?? false,
    });
    return lines.at(-1);
  }
}

function pointAt({ at, seq, date }: Place, value: number | null, number: number): LinePoint {
  return { at, seq, date, value, number };
}

/** Of several reports, a line takes the high, the low and a gap, and the last if it ends the line or a kept day. */
function extend(line: Line, stats: Stats, number: number, isKept = false): void {
  const { first, last, low, high, gap, count } = stats;
  const endsLine = line.points.length === 0 || comparePlaces(last, line.newest) > 0;
  if (endsLine) line.newest = last;
  if (comparePlaces(first, line.oldest) < 0) line.oldest = first;
  if (line.gap) line.points.push(line.gap);
  line.gap = null;
  line.lastNumber = number;
  if (count === 1 && !gap) return void line.points.push(pointAt(last, last.value, number));

  const samples = endsLine || isKept ? [last, low, high] : [low, high];
  const points = samples
    .filter(({ seq }, at) => samples.findIndex((other) => other.seq === seq) === at)
    .map((sample) => pointAt(sample, sample.value, number));
  if (gap) points.push(pointAt(gap, null, number));
  line.points.push(...points.sort((a, b) => comparePlaces(b, a)));
  line.isSummarized ||= count > 1;
  if (!isKept) line.stretch = Math.max(line.stretch, 2 ** Math.floor(Math.log2(count)));
}
