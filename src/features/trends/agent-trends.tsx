"use client";

import { Archive, ArchiveRestore, ChartLine, SlidersHorizontal } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { ExpectationsDialog } from "@/features/attention/expectations-dialog";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { Select } from "@/ui/select";
import { EmptyState, FailedState, LoadingState } from "@/ui/states";
import { useArchive } from "./archive";
import { SeriesCharts } from "./series-charts";
import { typeName } from "./series-name";
import { useTrendView } from "./trend-view";
import { useLiveSeries } from "./use-live-series";

/** Every metric of one of an agent's series, over time. */
export function AgentTrends({ name, canManage }: { name: string; canManage: boolean }): ReactNode {
  const [chosen, choose] = useQueryStates(
    { report_type: parseAsString, subject: parseAsString },
    { history: "push" },
  );
  const { view, controls } = useTrendView();
  const setArchived = useArchive();
  const [isAdjusting, setAdjusting] = useState(false);

  const types = trpc.reports.types.useQuery({ agent_name: name });
  const all = trpc.series.list.useQuery({ agent_name: name }, { enabled: !chosen.report_type });
  // It opens on a series that has something to chart.
  const first = all.data?.series.find(({ sparks }) => sparks.length > 0) ?? all.data?.series[0];
  const report_type = chosen.report_type ?? first?.report_type;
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
  useLiveSeries(ofType, () =>
    Promise.all([types.refetch(), utils.series.invalidate(), utils.rows.list.invalidate()]),
  );

  const failed = [types, all, subjects, named].find((query) => query.error && !query.data);
  if (failed?.error) return <FailedState error={failed.error} onRetry={failed.refetch} />;
  if (types.data?.report_types.length === 0) {
    return (
      <EmptyState icon={ChartLine} title="No trends yet">
        Once this agent files reports, each number in them is charted here.
      </EmptyState>
    );
  }

  const choices = series && !listed.some(({ id }) => id === series.id) ? [series, ...listed] : listed;
  const isLoading = types.isLoading || all.isLoading || subjects.isLoading || named.isLoading;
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
        <div className="mr-auto">{controls}</div>
        {series && (
          <Button variant="ghost" onClick={() => setAdjusting(true)}>
            <SlidersHorizontal /> Schedule and thresholds
          </Button>
        )}
        {series && isAdjusting && <ExpectationsDialog series={series} onClose={() => setAdjusting(false)} />}
        {series && canManage && (
          <IconButton
            label={series.archived ? "Restore series" : "Archive series"}
            onClick={() => setArchived(series, !series.archived)}
          >
            {series.archived ? <ArchiveRestore /> : <Archive />}
          </IconButton>
        )}
      </div>
      {series && <SeriesCharts key={series.id} series={series} view={view} />}
      {!series && isLoading && <LoadingState rows={1} rowClassName="h-60" />}
      {!series && !isLoading && <EmptyState title="This series has no reports">Choose another.</EmptyState>}
    </div>
  );
}
