/** Runs of places, each from its first (inclusive) to its last (exclusive). */
export type Ranges = [number, number][];

export function inRanges(ranges: Ranges, place: number): boolean {
  return ranges.some(([first, end]) => first <= place && place < end);
}
