"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Archive, ArchiveRestore, ChartLine, Maximize2, SlidersHorizontal } from "lucide-react";
import { parseAsString, useQueryState, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { ExpectationsDialog } from "@/features/attention/expectations-dialog";
import { Button, IconButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Select } from "@/ui/select";
import { EmptyState, FailedState, LoadingState } from "@/ui/states";
import { useArchive } from "./archive";
import { Figure } from "./figure";
import { seriesName, typeName, type Series } from "./series-name";
import { useSpan } from "./span";
import { TrendChart } from "./trend-chart";
import { TrendDialog } from "./trend-dialog";
import { useLiveSeries } from "./use-live-series";

const CHARTS_AT_ONCE = 12;
const POINTS_A_CHART = 300;

/** Every metric of one of an agent's series, over time. */
export function AgentTrends({ name, canManage }: { name: string; canManage: boolean }): ReactNode {
  const [chosen, choose] = useQueryStates(
    { report_type: parseAsString, subject: parseAsString },
    { history: "push" },
  );
  const { since, control } = useSpan();
  const setArchived = useArchive();
  const [isAdjusting, setAdjusting] = useState(false);

  const types = trpc.reports.types.useQuery({ agent_name: name });
  const report_type = chosen.report_type ?? types.data?.report_types[0];
  const ofType = { agent_name: name, report_type };
  const subjects = trpc.series.list.useQuery({ ...ofType, limit: 200 }, { enabled: Boolean(report_type) });
  // A link may name a subject that is not among the first.
  const named = trpc.series.list.useQuery(
    { ...ofType, subject: chosen.subject ?? "" },
    { enabled: Boolean(chosen.subject) },
  );
  const listed = subjects.data?.series ?? [];
  const series = chosen.subject ? named.data?.series[0] : listed[0];

  const utils = trpc.useUtils();
  useLiveSeries(ofType, () => Promise.all([types.refetch(), utils.series.invalidate()]));

  const failed = [types, subjects, named].find((query) => query.error && !query.data);
  if (failed?.error) return <FailedState error={failed.error} onRetry={failed.refetch} />;
  if (types.data?.report_types.length === 0) {
    return (
      <EmptyState icon={ChartLine} title="No trends yet">
        Once this agent files reports, each number in them is charted here.
      </EmptyState>
    );
  }

  const choices = series && !listed.some(({ id }) => id === series.id) ? [series, ...listed] : listed;
  const isLoading = types.isLoading || subjects.isLoading || named.isLoading;
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-center gap-2">
        <Select
          label="Report type"
          hideLabel
          className="w-52"
          value={report_type ?? ""}
          onChange={({ target }) => choose({ report_type: target.value, subject: null })}
        >
          {types.data?.report_types.map((type) => (
            <option key={type} value={type}>
              {typeName(type)}
            </option>
          ))}
        </Select>
        {choices.some(({ subject }) => subject) && (
          <Select
            label="Subject"
            hideLabel
            className="w-52"
            value={series?.subject ?? ""}
            onChange={({ target }) => choose({ subject: target.value || null })}
          >
            {choices.map(({ id, subject }) => (
              <option key={id} value={subject ?? ""}>
                {subject ?? "No subject"}
              </option>
            ))}
          </Select>
        )}
        <span className="mr-auto">{control}</span>
        {series && (
          <Button variant="ghost" onClick={() => setAdjusting(true)}>
            <SlidersHorizontal /> Schedule and thresholds
          </Button>
        )}
        {series && isAdjusting && <ExpectationsDialog series={series} onClose={() => setAdjusting(false)} />}
        {series && canManage && (
          <Button variant="ghost" onClick={() => setArchived(series, !series.archived)}>
            {series.archived ? <ArchiveRestore /> : <Archive />}
            {series.archived ? "Restore series" : "Archive series"}
          </Button>
        )}
      </div>
      {series && <SeriesCharts key={series.id} series={series} since={since} />}
      {!series && isLoading && <LoadingState rows={2} rowClassName="h-60" />}
      {!series && !isLoading && <EmptyState title="This series has no reports">Choose another.</EmptyState>}
    </div>
  );
}

function SeriesCharts({ series, since }: { series: Series; since?: string }): ReactNode {
  const [opened, open] = useQueryState("trend", { history: "push" });
  const [shown, setShown] = useState(CHARTS_AT_ONCE);
  const trend = trpc.series.trend.useQuery(
    { id: series.id, since, points: POINTS_A_CHART },
    { placeholderData: keepPreviousData },
  );

  if (!trend.data) {
    return trend.error ? (
      <FailedState error={trend.error} onRetry={trend.refetch} />
    ) : (
      <LoadingState rows={2} rowClassName="h-60" />
    );
  }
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
