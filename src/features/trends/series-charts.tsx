"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChartLine, Maximize2 } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Button, IconButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { EmptyState, PendingState } from "@/ui/states";
import { Figure } from "./figure";
import { seriesName, type Series } from "./series-name";
import { TrendChart } from "./trend-chart";
import { TrendDialog } from "./trend-dialog";

const CHARTS_AT_ONCE = 12;
const POINTS_A_CHART = 300;

/** A chart for each metric of a series. */
export function SeriesCharts({ series, since }: { series: Series; since?: string }): ReactNode {
  const [opened, open] = useQueryState("trend", { history: "push" });
  const [shown, setShown] = useState(CHARTS_AT_ONCE);
  const trend = trpc.series.trend.useQuery(
    { id: series.id, since, points: POINTS_A_CHART },
    { placeholderData: keepPreviousData },
  );

  if (!trend.data) return <PendingState query={trend} rows={1} rowClassName="h-60" />;
  const { metrics: lines, by_day } = trend.data;
  if (lines.length === 0) {
    return (
      <EmptyState icon={ChartLine} title="No numbers to chart">
        {since
          ? "Choose a longer span."
          : "These reports hold no number and no table. Any that the agent adds is charted here."}
      </EmptyState>
    );
  }

  return (
    <div className="@container">
      <div className="grid gap-3 @2xl:grid-cols-2">
        {lines.slice(0, shown).map((line) => {
          // The neighbour of a thinned line's last point is not the report before.
          const values = line.points.slice(line.thinned ? -1 : -2).map(({ value }) => value);
          return (
            <Card
              key={`${line.label} ${line.unit}`}
              role="group"
              aria-label={line.label}
              className="break-inside-avoid p-4"
            >
              <div className="flex items-start justify-between gap-2">
                <div className="min-w-0">
                  <h2 className="truncate text-sm text-muted">{line.label}</h2>
                  <Figure spark={{ ...line, values }} className="text-xl font-semibold tracking-tight" />
                </div>
                <IconButton
                  label={`Open the trend of ${line.label}`}
                  size="icon-sm"
                  className="print:hidden"
                  onClick={() => open(line.label)}
                >
                  <Maximize2 className="size-3.5" />
                </IconButton>
              </div>
              <TrendChart line={line} byDay={by_day} className="mt-3 h-40" />
            </Card>
          );
        })}
      </div>
      {lines.length > shown && (
        <Button className="mt-4" onClick={() => setShown(shown + CHARTS_AT_ONCE)}>
          Show more metrics
        </Button>
      )}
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
