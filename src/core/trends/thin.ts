import type { Place } from "./place";

/** `number` counts the reports that lie after it. A null value is a gap. */
export type LinePoint = Place & { value: number | null; number: number };

export interface Thinnable {
  /** Newest first. */
  points: LinePoint[];
  /** How many reports share one high and one low; 1 until the line is thinned. */
  stretch: number;
}

/** Doubles the stretch until the line fits. */
export function thin(line: Thinnable, room: number): void {
  if (line.stretch > 1) line.points = extremes(line);
  while (line.points.length > room) {
    line.stretch *= 2;
    line.points = extremes(line);
  }
}

/** The oldest point, the newest two, which tell the latest move, and of each stretch its high, its low and a gap. */
function extremes({ points, stretch }: Thinnable): LinePoint[] {
  const stretchOf = (point: LinePoint): number => Math.floor(point.number / stretch);
  const kept = new Map<number, { low?: LinePoint; high?: LinePoint; gap?: LinePoint }>();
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
    return point === low || point === high || point === gap || index < 2 || index === points.length - 1;
  });
}
