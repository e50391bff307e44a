import { type Metric, valueIn } from "@/core/fields/metric";
import { append, type History, newHistory, removeLast, rounded, samplesOf } from "@/core/series/history";
import { DAY, HOUR, WEEK } from "@/core/time";
import { farAboveItsWeekday, farOutside, type Range, rangeOf } from "./outliers";

/** What is usual for one metric. */
export interface Baseline {
  /** The unit that the metric last came in, and that these values are in. */
  unit?: string;
  recent: History;
  /** The low and high of this season, then of the last: a frequent series' recent values do not span a week. */
  extremes: number[];
  /** The unusual values in a row so far. They stay out of `recent`, or one spike would hide the next. */
  outliers?: History;
  /** When the last spike began, and how high it was. */
  spike?: [at: number, value: number];
}

/** Where a report lies in its series, and where the one before it lay. */
export interface Step {
  at: number;
  previousAt: number;
  /** It is for the same period as the one before, and replaces it. */
  corrects: boolean;
}

/** A metric, or a number in a row, that is far outside its usual range. */
export interface UnusualNumber extends Pick<Metric, "field" | "label" | "value" | "unit" | "text"> {
  usual: Range;
}

const ENOUGH_HISTORY = 10;
const RECENT = 28;
/** So many unusual values in a row are a new level. */
const NEW_LEVEL = 6;
/** Extremes are kept for this span and the one before, so that they always cover a whole week. */
const SEASON = 8 * DAY;
/** So many values in a row that never fall are taken for a running total. */
const RISING_RUN = 10;

export const newBaseline = (): Baseline => ({ recent: newHistory(), extremes: [] });

/** Puts a baseline into a unit. False if it cannot be converted, as euros cannot to dollars. */
export function convertBaseline(baseline: Baseline, unit: string | null): boolean {
  const factor = valueIn(unit, { value: 1, unit: baseline.unit ?? null });
  if (factor === null) return false;
  if (factor !== 1) rescale(baseline, factor);
  baseline.unit = unit ?? undefined;
  return true;
}

function rescale(baseline: Baseline, factor: number): void {
  const scaled = (value: number): number => rounded(value * factor);
  for (const history of [baseline.recent, baseline.outliers])
    if (history) history.values = history.values.map(scaled);
  baseline.extremes = baseline.extremes.map(scaled);
  if (baseline.spike) baseline.spike[1] *= factor;
}

/** Adds a value to what is known of its metric, and returns the usual range if the value is far outside it. */
export function observe(
  baseline: Baseline,
  { value, unit }: Pick<Metric, "value" | "unit">,
  step: Step,
): Range | null {
  if (step.corrects) removeLast(baseline.outliers ?? baseline.recent);
  if (baseline.outliers?.values.length === 0) baseline.outliers = undefined;
  if (Math.floor(step.at / SEASON) !== Math.floor(step.previousAt / SEASON)) startSeason(baseline);

  const sample = { value, weekday: Math.floor(step.at / DAY) % 7 };
  const { values } = baseline.recent;
  const isInside = values.some((each) => each <= value) && values.some((each) => each >= value);
  let usual: Range | null = null;
  if (values.length >= ENOUGH_HISTORY) {
    if (!isInside) usual = outsideEverything(baseline, value, unit);
    const isDaily = step.at - step.previousAt > 20 * HOUR;
    if (isDaily) usual ??= farAboveItsWeekday(samplesOf(baseline.recent), sample);
    if (usual && !baseline.outliers && (recurs(baseline, value, step.at) || isReset(values, value, step)))
      usual = null;
  }

  if (usual) {
    if (!baseline.outliers) baseline.spike = [step.at, value];
    append((baseline.outliers ??= newHistory()), sample, NEW_LEVEL);
    if (baseline.outliers.values.length < NEW_LEVEL) return usual;
    baseline.recent = baseline.outliers;
  } else {
    append(baseline.recent, sample, RECENT);
  }
  baseline.outliers = undefined;
  if (!isInside || baseline.extremes.length === 0) stretchExtremes(baseline, value);
  return null;
}

function outsideEverything(baseline: Baseline, value: number, unit: string | null): Range | null {
  const { low, high } = rangeOf(baseline.extremes);
  const margin = (high - low) / 5;
  if (value >= low - Math.min(margin, Math.abs(low) / 2) && value <= high + margin) return null;
  return farOutside(baseline.recent.values, value, unit);
}

/** A spike of about the same height as the last, a day or a week later, is a nightly or weekly job. */
function recurs({ spike }: Baseline, value: number, at: number): boolean {
  if (!spike) return false;
  const [then, height] = spike;
  const isAlike = Math.abs(value - height) <= Math.abs(height) / 2;
  return isAlike && [DAY, WEEK].some((cycle) => Math.abs(at - then - cycle) <= 1.25 * HOUR);
}

/** Whether a total that had only been rising has started again with a new month. */
function isReset(values: number[], value: number, { at, previousAt }: Step): boolean {
  const month = (time: number): number => new Date(time).getUTCMonth();
  // A day either way, for time zones and for a report that covers yesterday.
  const isNewMonth = at - previousAt <= WEEK + DAY && month(previousAt - DAY) !== month(at + DAY);
  const [first = 0, ...rest] = values.slice(-RISING_RUN);
  const last = rest.at(-1) ?? 0;
  const wasRising =
    rest.every((each, index) => each >= (rest[index - 1] ?? first)) && last > (values[0] ?? 0);
  return isNewMonth && wasRising && value >= 0 && value < last;
}

function stretchExtremes({ extremes }: Baseline, value: number): void {
  extremes[0] = rounded(Math.min(extremes[0] ?? value, value));
  extremes[1] = rounded(Math.max(extremes[1] ?? value, value));
}

function startSeason(baseline: Baseline): void {
  if (baseline.recent.values.length === 0) return;
  const { low, high } = rangeOf(baseline.recent.values);
  baseline.extremes = [low, high, ...baseline.extremes.slice(0, 2)];
}
