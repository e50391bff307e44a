import { countOf, lastOf, pack, spans, unpack, withoutLast } from "@/core/series/history";
import { DAY, HOUR, WEEK } from "@/core/time";
import type { Metric } from "@/core/view/view";
import { farAboveItsWeekday, farOutside, type Range, rangeOf } from "./outliers";

/** What is usual for one metric. Values are packed by `series/history`. */
export interface Baseline {
  recent: string;
  /** The extremes of this season, then of the last: a frequent series' recent values do not span a week. */
  extremes: string;
  /** The unusual values in a row so far. They stay out of `recent`, or one spike would hide the next. */
  odd?: string;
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

/** Adds a value to what is known of its metric, and returns the usual range if the value is far outside it. */
export function judge(baseline: Baseline, { value, unit }: Metric, step: Step): Range | null {
  if (step.corrects) {
    if (baseline.odd) baseline.odd = withoutLast(baseline.odd);
    else baseline.recent = withoutLast(baseline.recent);
  }
  if (Math.floor(step.at / SEASON) !== Math.floor(step.previousAt / SEASON)) startSeason(baseline);

  const sample = { value, weekday: Math.floor(step.at / DAY) % 7 };
  const isInside = spans(baseline.recent, value);
  let usual: Range | null = null;
  if (countOf(baseline.recent) >= ENOUGH_HISTORY) {
    if (!isInside) usual = outsideEverything(baseline, value, unit);
    const isDaily = step.at - step.previousAt > 20 * HOUR;
    if (isDaily) usual ??= farAboveItsWeekday(unpack(baseline.recent), sample);
    if (usual && !baseline.odd && recurs(baseline, value, step.at)) usual = null;
  }

  if (usual) {
    if (!baseline.odd) baseline.spike = [step.at, value];
    baseline.odd = (baseline.odd ?? "") + pack(sample);
    if (countOf(baseline.odd) < NEW_LEVEL) return usual;
    baseline.recent = baseline.odd;
  } else {
    baseline.recent = lastOf(baseline.recent + pack(sample), RECENT);
  }
  baseline.odd = undefined;
  if (!isInside || baseline.extremes === "") stretchExtremes(baseline, value);
  return null;
}

function outsideEverything(baseline: Baseline, value: number, unit: string | null): Range | null {
  const { low, high } = rangeOf(valuesOf(baseline.extremes));
  const margin = (high - low) / 5;
  if (value >= low - Math.min(margin, Math.abs(low) / 2) && value <= high + margin) return null;
  return farOutside(valuesOf(baseline.recent), value, unit);
}

/** A like spike a day or a week after the last is a nightly or weekly job. */
function recurs({ spike }: Baseline, value: number, at: number): boolean {
  if (!spike) return false;
  const [then, height] = spike;
  const isAlike = Math.abs(value - height) <= Math.abs(height) / 2;
  return isAlike && [DAY, WEEK].some((cycle) => Math.abs(at - then - cycle) <= 1.25 * HOUR);
}

const valuesOf = (packed: string): number[] => unpack(packed).map((sample) => sample.value);

const packValues = (values: number[]): string => values.map((value) => pack({ value, weekday: 0 })).join("");

function stretchExtremes(baseline: Baseline, value: number): void {
  const [low = value, high = value, ...lastSeason] = valuesOf(baseline.extremes);
  if (value >= low && value <= high && baseline.extremes !== "") return;
  baseline.extremes = packValues([Math.min(low, value), Math.max(high, value), ...lastSeason]);
}

function startSeason(baseline: Baseline): void {
  if (baseline.recent === "") return;
  const { low, high } = rangeOf(valuesOf(baseline.recent));
  baseline.extremes = packValues([low, high, ...valuesOf(baseline.extremes).slice(0, 2)]);
}
