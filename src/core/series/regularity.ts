import { median } from "./statistics";

/** Regular gaps at the end of a series' history. */
export interface Stretch {
  every: number;
  /** How many of the last gaps it covers. */
  length: number;
}

/**
 * Among many irregular gaps a few will be alike by chance, so a short stretch must be very even to count.
 * Each test is: this share of the last `length` gaps lie within `tolerance` of their median.
 */
const TESTS = [
  { length: 16, share: 0.75, tolerance: 0.25 },
  { length: 12, share: 0.75, tolerance: 0.2 },
  { length: 8, share: 1, tolerance: 0.25 },
  { length: 6, share: 1, tolerance: 0.1 },
  { length: 4, share: 1, tolerance: 0.02 },
];

/** A series that has been regular from the start, or since one trial run, needs less proof. */
const FROM_THE_START = { length: 4, share: 1, tolerance: 0.15 };

export function isNear(gap: number, every: number, tolerance: number): boolean {
  return Math.abs(gap - every) <= every * tolerance;
}

export function regularStretch(gaps: number[]): Stretch | null {
  for (const { length, share, tolerance } of gaps.length <= 5 ? [FROM_THE_START] : TESTS) {
    if (gaps.length < length) continue;
    const last = gaps.slice(-length);
    const every = median(last);
    if (!isNear(last.at(-1) ?? 0, every, tolerance)) continue;
    if (last.filter((gap) => isNear(gap, every, tolerance)).length >= length * share)
      return { every, length };
  }
  return null;
}
