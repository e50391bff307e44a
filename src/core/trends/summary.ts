import type { Field } from "@/core/fields/field";
import { type Metric, METRICS_PER_SERIES, pairMetrics, valueIn } from "@/core/fields/metric";
import { comparePlaces, locate, type Place } from "./place";

/** One report's numbers, and its place in its series. */
export interface Reading {
  report_seq: number;
  at: Date;
  period: string | null;
  metrics: Metric[];
}

export type Sample = Place & { value: number };

/** What some reports gave for one metric, in one unit. */
export interface Stats {
  unit: string | null;
  sum: number;
  count: number;
  first: Sample;
  last: Sample;
  low: Sample;
  high: Sample;
  /** One of the reports that did not give it. */
  gap?: Place;
  /** Set by a roll-up, whose samples lose their places, where the last report did not give it. */
  stopped?: boolean;
}

export interface FieldStats extends Field, Pick<Metric, "kind" | "text" | "good"> {
  /** One entry, unless the metric came in units that do not convert. */
  stats: Stats[];
}

/** The earliest and the latest of some times. */
export type Extent = [number, number];

/** The numbers of one report, or of several together. It is stored as JSON, so only add to it. */
export interface Summary {
  reports: number;
  newest: Place;
  /** The dates of its reports on whole days, as midnights in UTC. */
  dates?: Extent;
  /** The moments of its other reports. */
  times?: Extent;
  fields: FieldStats[];
  /** Set where its reports have expired, so that it cannot be split. */
  isKept?: true;
}

export function summaryOf(reading: Reading): Summary {
  const { place, countsAt } = locate(reading);
  const time = place.date ? Date.parse(place.date) : countsAt;
  return {
    reports: 1,
    newest: place,
    [place.date ? "dates" : "times"]: [time, time],
    fields: reading.metrics.map(({ field, path, label, kind, text, good, unit, value }) => {
      const one = { at: place.at, seq: place.seq, date: place.date, value };
      const stats = { unit, sum: value, count: 1, first: one, last: one, low: one, high: one };
      return { field, path, label, kind, text, good, stats: [stats] };
    }),
  };
}

/** The same in another unit, or null if the two do not convert. */
export function statsIn(unit: string | null, stats: Stats): Stats | null {
  if (unit === stats.unit) return stats;
  const sum = valueIn(unit, { value: stats.sum, unit: stats.unit });
  if (sum === null) return null;
  const convert = (sample: Sample): Sample => ({
    ...sample,
    value: valueIn(unit, { value: sample.value, unit: stats.unit }) ?? sample.value,
  });
  const { first, last, low, high } = stats;
  const samples = { first: convert(first), last: convert(last), low: convert(low), high: convert(high) };
  return { ...stats, ...samples, unit, sum };
}

const later = <Each extends Place>(a: Each, b: Each): Each => (comparePlaces(a, b) >= 0 ? a : b);

/** Both must be in the same unit. */
export function mergeStats(a: Stats, b: Stats): Stats {
  return {
    unit: a.unit,
    sum: a.sum + b.sum,
    count: a.count + b.count,
    first: comparePlaces(a.first, b.first) <= 0 ? a.first : b.first,
    last: later(a.last, b.last),
    low: b.low.value < a.low.value ? b.low : a.low,
    high: b.high.value > a.high.value ? b.high : a.high,
    gap: a.gap ?? b.gap,
  };
}

/** Names and units are those of `a`, so give the newer first. */
export function mergeSummaries(a: Summary, b: Summary): Summary {
  const paired = pairMetrics(a.fields, b.fields);
  const taken = new Set(paired);
  const fields = [
    ...a.fields.map((field, at) => [field, field.stats, paired[at]?.stats ?? []] as const),
    ...b.fields.filter((field) => !taken.has(field)).map((field) => [field, [], field.stats] as const),
  ];
  return {
    reports: a.reports + b.reports,
    newest: later(a.newest, b.newest),
    dates: spanBoth(a.dates, b.dates),
    times: spanBoth(a.times, b.times),
    fields: fields.slice(0, METRICS_PER_SERIES).map(([{ field, path, label, kind, good }, ofA, ofB]) => {
      const left = [...ofB];
      const stats = ofA.map((own) => {
        const index = left.findIndex((other) => statsIn(own.unit, other));
        const other = index >= 0 ? statsIn(own.unit, left.splice(index, 1)[0] as Stats) : null;
        return other ? mergeStats(own, other) : { ...own, gap: own.gap ?? b.newest };
      });
      const added = left.map((other) => ({ ...other, gap: other.gap ?? a.newest }));
      return { field, path, label, kind, good, stats: [...stats, ...added] };
    }),
  };
}

function spanBoth(a: Extent | undefined, b: Extent | undefined): Extent | undefined {
  return a && b ? [Math.min(a[0], b[0]), Math.max(a[1], b[1])] : (a ?? b);
}
