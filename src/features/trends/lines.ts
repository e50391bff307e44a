import type { Reducer, TrendLine } from "@/core/trends/trend";
import type { Plot } from "@/core/view/blocks";

type Point = TrendLine["points"][number];

/** A point's date if it has one, since a date reads the same in every time zone. */
export const dateOrTimeOf = ({ at, date }: Pick<Point, "at" | "date">): string => date ?? at;

/** A number that never changes is not worth a chart. */
export function everChanges({ points }: TrendLine): boolean {
  return new Set(points.flatMap(({ value }) => value ?? [])).size > 1;
}

/** Averages have no end of digits, so they are shown to two decimals, or to three digits if they are small. */
export function linesToShow(lines: TrendLine[], { reduce }: { reduce?: Reducer }): TrendLine[] {
  if (reduce !== "mean") return lines;
  const round = (value: number): number =>
    Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2));
  return lines.map((line) => ({
    ...line,
    points: line.points.map((point) => ({ ...point, value: point.value && round(point.value) })),
  }));
}

/** Several lines on one time axis. */
export function plotOf(lines: TrendLine[]): Plot {
  const rows = new Map<string, Plot["points"][number]>();
  lines.forEach((line, position) => {
    const seen = new Map<string, number>();
    for (const point of line.points) {
      // Reports that share a time each have a place of their own.
      const count = seen.get(point.at) ?? 0;
      seen.set(point.at, count + 1);
      const key = `${point.at} ${String(count).padStart(4)}`;
      const row = rows.get(key) ?? { x: dateOrTimeOf(point), values: lines.map(() => null) };
      row.values[position] = point.value;
      rows.set(key, row);
    }
  });
  return {
    style: "line",
    x: { key: "at", label: "time", type: "date", unit: null },
    series: lines.map(({ label, unit }, at) => ({ key: String(at), label, type: "number", unit })),
    points: [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row),
    thinned: false,
  };
}
