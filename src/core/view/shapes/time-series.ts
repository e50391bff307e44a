import type { Json, JsonObject } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { readNumber } from "@/core/values/number";
import { isBlank, isScalar } from "@/core/values/text";
import { sampleOf } from "./grid";
import { meaningOf } from "./keys";

const MOST_POINT_FIELDS = 6;
const TIMES = /(?:^|_)(?:timestamps?|times?|dates?|days?|ts|t|x)$/;

/** A date or time, or an epoch in seconds or milliseconds between 2011 and 2036. */
export function isTime(value: Json): boolean {
  if (typeof value === "string" && Number.isNaN(Number(value))) return readMoment(value) !== null;
  if (typeof value !== "string" && typeof value !== "number") return false;
  return [Number(value), Number(value) / 1000].some((seconds) => seconds > 1.3e9 && seconds < 2.1e9);
}

const isReading = (value: Json): boolean => isBlank(value) || readNumber(value) !== null;

/** Which of a pair is the time, where the other is a number. Otherwise -1. */
export function timeIndexOf(pair: Json): number {
  if (!Array.isArray(pair) || pair.length !== 2) return -1;
  return pair.findIndex((item, at) => isTime(item) && isReading(pair[1 - at] ?? null));
}

/** `[[time, value], …]`, either way round, as records. Null for any other list. */
export function pointsOfPairs(list: Json[]): JsonObject[] | null {
  const time = timeIndexOf(list[0] ?? null);
  if (time < 0) return null;
  const points: JsonObject[] = [];
  for (const pair of list) {
    if (!Array.isArray(pair) || pair.length !== 2) return null;
    points.push({ time: pair[time] ?? null, value: pair[1 - time] ?? null });
  }
  const sample = sampleOf(points, 20);
  if (!sample.every(isPoint)) return null;
  // Large numbers that are in no order are sizes or ids, not epochs.
  const steps = sample.slice(1).map((point, at) => Number(point.time) - Number(sample[at]?.time));
  return steps.some((step) => step > 0) && steps.some((step) => step < 0) ? null : points;
}

/** A record of one time and a few numbers. */
export function isPoint(record: JsonObject): boolean {
  const fields = Object.entries(record);
  const time = fields.findIndex(([key, value]) => namesTime(key) && isTime(value));
  const isSmall = fields.length > 1 && fields.length <= MOST_POINT_FIELDS;
  return time >= 0 && isSmall && fields.every(([, value], at) => at === time || isReading(value));
}

function namesTime(key: string): boolean {
  const { time, snake } = meaningOf(key);
  return time || TIMES.test(snake);
}

/** A series with its readings as a list of records, whether they came as pairs or as lists side by side. */
export function withPoints(series: JsonObject): JsonObject {
  const lists = Object.entries(series).filter((field): field is [string, Json[]] => Array.isArray(field[1]));
  for (const [key, list] of lists) {
    const points = pointsOfPairs(list);
    if (points) return { ...series, [key]: points };
  }

  const times = lists.find(([key, list]) => isTime(list[0] ?? null) && namesTime(key));
  if (!times || "points" in series) return series;
  const columns = lists.filter(([, list]) => list.length === times[1].length && list.every(isScalar));
  const names = columns.map((column) => (column === times ? "time" : column[0]));
  const pointAt = (at: number): JsonObject =>
    Object.fromEntries(columns.map(([, list], column) => [names[column], list[at] ?? null]));
  if (!columns.includes(times) || new Set(names).size < names.length || !isPoint(pointAt(0))) return series;
  const rest = Object.entries(series).filter(([key]) => !columns.some(([name]) => name === key));
  return { ...Object.fromEntries(rest), points: times[1].map((_, at) => pointAt(at)) };
}
