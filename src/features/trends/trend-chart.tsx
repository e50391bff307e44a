import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import type { TrendLine } from "@/core/trends/trend";
import type { Plot } from "@/core/view/blocks";
import { Chart } from "@/features/blocks/chart/chart-block";
import { panelsOf } from "@/features/blocks/chart/panels";

/** A point's place as it is shown: a date stays a date in every time zone. */
export function shownAt(at: string, byDay: boolean): string {
  return byDay ? at.slice(0, 10) : at;
}

/** One metric over time. A click opens the report behind the nearest point. */
export function TrendChart({
  line,
  byDay,
  className,
}: {
  line: TrendLine;
  byDay: boolean;
  className: string;
}): ReactNode {
  const router = useRouter();
  const plot = useMemo<Plot>(
    () => ({
      style: "line",
      x: { key: "at", label: "time", type: "date", unit: null },
      series: [{ key: "value", label: line.label, type: "number", unit: line.unit }],
      points: line.points.map(({ at, value }) => ({ x: shownAt(at, byDay), values: [value] })),
      thinned: line.thinned,
    }),
    [line, byDay],
  );

  function open(index: number): void {
    const point = line.points[index];
    if (point?.report_id) router.push(`/reports/${point.report_id}`);
  }

  return (
    <div className={className}>
      <Chart plot={plot} series={panelsOf(plot).flat()} style="line" onPick={open} />
    </div>
  );
}
