import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import type { TrendLine } from "@/core/trends/trend";
import { Chart } from "@/features/blocks/chart/chart-block";
import { panelsOf } from "@/features/blocks/chart/panels";
import { plotOf } from "./lines";

/** A time as it is shown: a date stays a date in every time zone. */
export function shownAt(at: string, byDay: boolean): string {
  return byDay ? at.slice(0, 10) : at;
}

/** One metric over time. A click opens the report behind the nearest point, unless it has expired. */
export function TrendChart({ line, className }: { line: TrendLine; className: string }): ReactNode {
  const router = useRouter();
  const plot = useMemo(() => plotOf([line]), [line]);

  function open(index: number): void {
    const id = line.points[index]?.report_id;
    if (id) router.push(`/reports/${id}`);
  }

  return (
    <div className={className}>
      <Chart plot={plot} series={panelsOf(plot).flat()} style="line" onPick={open} />
    </div>
  );
}
