import type { Metric } from "@/core/fields/metric";
import { append, type History, newHistory, removeLast, rounded, samplesOf } from "@/core/series/history";
import { DAY, HOUR, WEEK } from "@/core/time";
import { farAboveItsWeekday, farOutside, type Range, rangeOf } from "./outliers";

/** What is usual for one metric. */
export interface Baseline {
  recent: History;
  /** The low and high of this season, then of the last: a frequent series' recent values do not span a week. */
  extremes: number[];
  /** The unusual values in a row so far. They stay out of `recent`, or one spike would hide the next. */
  odd?: History;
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

const ENOUGH_HISTORY = 10;
const RECENT = 28;
/** So many unusual values in a row are a new level. */
const NEW_LEVEL = 6;
const SEASON = 8 * DAY;

export const newBaseline = (): Baseline => ({ recent: newHistory(), extremes: [] });

/** Puts a baseline into another unit. */
export function rescale(baseline: Baseline, factor: number): void {
  const scaled = (value: number): number => rounded(value * factor);
  for (const history of [baseline.recent, baseline.odd])
    if (history) history.values = history.values.map(scaled);
  baseline.extremes = baseline.extremes.map(scaled);
  if (baseline.spike) baseline.spike[1] *= factor;
}

/** Adds a value to what is known of its metric, and returns the usual range if the value is far outside it. */
export function judge(baseline: Baseline, { value, unit }: Metric, step: Step): Range | null {
  if (step.corrects) removeLast(baseline.odd ?? baseline.recent);
  if (baseline.odd?.values.length === 0) baseline.odd = undefined;
  if (Math.floor(step.at / SEASON) !== Math.floor(step.previousAt / SEASON)) startSeason(baseline);

  const sample = { value, weekday: Math.floor(step.at / DAY) % 7 };
  const { values } = baseline.recent;
  const isInside = values.some((each) => each <= value) && values.some((each) => each >= value);
  let usual: Range | null = null;
  if (values.length >= ENOUGH_HISTORY) {
    if (!isInside) usual = outsideEverything(baseline, value, unit);
    const isDaily = step.at - step.previousAt > 20 * HOUR;
    if (isDaily) usual ??= farAboveItsWeekday(samplesOf(baseline.recent), sample);
    if (usual && !baseline.odd && recurs(baseline, value, step.at)) usual = null;
  }

  if (usual) {
    if (!baseline.odd) baseline.spike = [step.at, value];
    append((baseline.odd ??= newHistory()), sample, NEW_LEVEL);
    if (baseline.odd.values.length < NEW_LEVEL) return usual;
    baseline.recent = baseline.odd;
  } else {
    append(baseline.recent, sample, RECENT);
  }
  baseline.odd = undefined;
  if (!isInside || baseline.extremes.length === 0) stretchExtremes(baseline, value);
  return null;
}

function outsideEverything(baseline: Baseline, value: number, unit: string | null): Range | null {
  const { low, high } = rangeOf(baseline.extremes);
  const margin = (high - low) / 5;
  if (value >= low - Math.min(margin, Math.abs(low) / 2) && value <= high + margin) return null;
  return farOutside(baseline.recent.values, value, unit);
}

/** A like spike a day or a week after the last is a nightly or weekly job. */
function recurs({ spike }: Baseline, value: number, at: number): boolean {
  if (!spike) return false;
  const [then, height] = spike;
  const isAlike = Math.abs(value - height) <= Math.abs(height) / 2;
  return isAlike && [DAY, WEEK].some((cycle) => Math.abs(at - then - cycle) <= 1.25 * HOUR);
}

function stretchExtremes(baseline: Baseline, value: number): void {
  const [low = value, high = value, ...lastSeason] = baseline.extremes;
  baseline.extremes = [Math.min(low, value), Math.max(high, value), ...lastSeason].map(rounded);
}

function startSeason(baseline: Baseline): void {
  if (baseline.recent.values.length === 0) return;
  const { low, high } = rangeOf(baseline.recent.values);
  baseline.extremes = [low, high, ...baseline.extremes.slice(0, 2)];
}
