import type { Sample } from "@/core/series/history";
import { mean, standardDeviation } from "@/core/series/statistics";

/** The values that a metric usually takes, to say how far out it is. */
export interface Range {
  low: number;
  high: number;
}

export const rangeOf = (values: number[]): Range => ({ low: Math.min(...values), high: Math.max(...values) });

/** The usual range, if `value` is far outside it. Each test keeps out one kind of false alarm. */
export function farOutside(values: number[], value: number, unit: string | null): Range | null {
  const range = rangeOf(values);
  const { low, high } = range;
  const isAbove = value > high;
  const edge = isAbove ? high : low;
  const isCount = unit !== "%" && values.every(Number.isInteger);
  const doubt = 1 + 4 / values.length;

  // A metric that hardly moves: 40 agents becoming 43 is no news, and nor are 0 errors becoming 2.
  const step = Math.min(Math.abs(edge) / 4, unit === "%" ? 5 : Infinity);
  if (Math.abs(value - edge) <= Math.max(step, low === 0 && high === 0 ? 4 : isCount ? 2 : 0)) return null;

  // A count varies by at least its square root, whatever a short history suggests.
  const centre = mean(values);
  const spread = Math.max(standardDeviation(values), isCount ? Math.min(Math.sqrt(Math.abs(centre)), 2) : 0);
  const isFarByDistance = Math.abs(value - centre) > 5.5 * doubt * spread;
  if (low <= 0) return isFarByDistance ? range : null;

  // Times and costs vary by a factor, so a long tail upwards is ordinary, and a fall to almost nothing is not.
  const logs = values.map(Math.log);
  const isFarByFactor =
    value <= 0 || Math.abs(Math.log(value) - mean(logs)) > 4.5 * doubt * standardDeviation(logs);
  if (isAbove) return isFarByDistance && (isFarByFactor || value > 2.5 * high) ? range : null;
  return isFarByDistance || (isFarByFactor && value < low / 5 && (!isCount || low >= 20)) ? range : null;
}

/** The usual range on this day of the week, if the metric has a weekly pattern and `value` is far above it. */
export function farAboveItsWeekday(samples: Sample[], { value, weekday }: Sample): Range | null {
  const on = (day: number): number[] =>
    samples.filter((each) => each.weekday === day).map((each) => each.value);
  const peers = on(weekday);
  const range = rangeOf(peers);
  if (peers.length < 2 || value <= 4 * range.high + 10 * Math.sqrt(range.high)) return null;
  if (samples.some((each) => each.value <= 0)) return null;

  const days = [0, 1, 2, 3, 4, 5, 6].map((day) => on(day).map(Math.log)).filter((logs) => logs.length > 1);
  const noise = Math.sqrt(mean(days.map((logs) => standardDeviation(logs) ** 2)));
  return days.length >= 5 && Math.log(value / range.high) > 5 * noise ? range : null;
}
