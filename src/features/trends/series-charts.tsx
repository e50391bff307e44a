"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChartLine, Maximize2 } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import type { TrendLine } from "@/core/trends/trend";
import { trpc } from "@/features/api/trpc";
import { AddNumber } from "@/features/my-numbers/add-number";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { Card } from "@/ui/card";
import { EmptyState, PendingState } from "@/ui/states";
import { LatestFigure } from "./latest-figure";
import { everChanges, linesToShow } from "./lines";
import { RowTrends } from "./row-trends";
import { seriesName, type Series } from "./series-name";
import { TrendChart } from "./trend-chart";
import { TrendDialog } from "./trend-dialog";
import type { TrendView } from "./trend-view";

const CHARTS_AT_ONCE = 12;
const POINTS_A_CHART = 300;

/** A chart for each of a series' metrics that changes, the values of the others, and charts of its rows. */
export function SeriesCharts({ series, view }: { series: Series; view: TrendView }): ReactNode {
  const [opened, open] = useQueryState("trend", { history: "push" });
  const [shown, setShown] = useState(CHARTS_AT_ONCE);
  const trend = trpc.series.trend.useQuery(
    { id: series.id, ...view, points: POINTS_A_CHART },
    { placeholderData: keepPreviousData },
  );

  if (!trend.data) return <PendingState query={trend} rows={1} rowClassName="h-60" />;
  const lines = linesToShow(trend.data.metrics, view);
  if (lines.length === 0) {
    return (
      <EmptyState icon={ChartLine} title="No numbers to chart">
        {view.since
          ? "Choose a longer span."
          : "These reports hold no number and no table. Any that the agent adds is charted here."}
      </EmptyState>
    );
  }

  const charted = lines.filter(everChanges);
  const steady = lines.filter((line) => !everChanges(line));
  // Rows share a chart only if their points lie at the same times, which thinning would undo.
  const isLong =
    !view.by && lines.some(({ points, thinned }) => thinned && points.length > POINTS_A_CHART / 3);
  return (
    <div className="@container space-y-6">
      {charted.length > 0 && (
        <div className="grid gap-3 @2xl:grid-cols-2">
          {charted.slice(0, shown).map((line) => (
            <MetricCard
              key={`${line.field} ${line.unit}`}
              seriesId={series.id}
              line={line}
              view={view}
              onOpen={open}
            >
              <TrendChart line={line} className="mt-3 h-40" />
            </MetricCard>
          ))}
        </div>
      )}
      {steady.length > 0 && (
        <div className="grid grid-cols-2 gap-3 @2xl:grid-cols-4">
          {steady.slice(0, shown).map((line) => (
            <MetricCard
              key={`${line.field} ${line.unit}`}
              seriesId={series.id}
              line={line}
              view={view}
              onOpen={open}
            >
              {line.points.length > 1 && !line.stopped && <p className="text-xs text-faint">Unchanged</p>}
            </MetricCard>
          ))}
        </div>
      )}
      {Math.max(charted.length, steady.length) > shown && (
        <Button onClick={() => setShown(shown + CHARTS_AT_ONCE)}>Show more metrics</Button>
      )}
      <RowTrends series={series} view={isLong ? { ...view, by: "day", reduce: "mean" } : view} />
      {opened && (
        <TrendDialog
          seriesId={series.id}
          metric={opened}
          description={seriesName(series)}
          onClose={() => open(null)}
        />
      )}
    </div>
  );
}

interface MetricCardProps {
  seriesId: string;
  line: TrendLine;
  view: TrendView;
  onOpen: (label: string) => void;
  children: ReactNode;
}

function MetricCard({ seriesId, line, view, onOpen, children }: MetricCardProps): ReactNode {
  return (
    <Card role="group" aria-label={line.label} className="group break-inside-avoid p-4">
      <div className="flex items-start gap-1">
        <div className="min-w-0 flex-1">
          <h2 className="truncate text-sm text-muted">{line.label}</h2>
          <LatestFigure line={line} isRolledUp={view.by !== undefined} />
        </div>
        <AddNumber label={line.label} number={{ series_id: seriesId, metric: line.label }} />
        <IconButton
          label={`Open the trend of ${line.label}`}
          size="icon-sm"
          className="print:hidden"
          onClick={() => onOpen(line.label)}
        >
          <Maximize2 className="size-3.5" />
        </IconButton>
      </div>
      {children}
    </Card>
  );
}
