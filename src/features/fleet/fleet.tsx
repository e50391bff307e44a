"use client";

import { hashKey } from "@tanstack/react-query";
import { Columns3, X } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { countOf } from "@/core/values/format";
import { pagesFrom } from "@/features/api/paging";
import { trpc } from "@/features/api/trpc";
import { REPORT_EVENTS, useLiveRefresh } from "@/features/live/use-live-refresh";

import { useLiveSeries } from "@/features/trends/use-live-series";
import { Button } from "@/ui/button";
import { PageHeader } from "@/ui/headings";
import { Select } from "@/ui/select";
import { EmptyState, FailedState, PendingState } from "@/ui/states";
import { Comparison } from "./comparison";
import type { FleetFilters, LoadedFleet } from "./load-fleet";
import { fleetParams, PAGE_SIZE } from "./params";

/** One type of report, side by side for every agent and subject that has it. */
export function Fleet({ loaded }: { loaded: LoadedFleet }): ReactNode {
  const [chosen, choose] = useQueryStates(fleetParams, { history: "push" });
  const { data, error, refetch } = trpc.series.types.useQuery(undefined, { initialData: loaded.types });
  const types = data?.types ?? [];
  const isUnknown = (notice: object): boolean =>
    !("report_type" in notice && types.some((type) => type.report_type === notice.report_type));
  useLiveRefresh(REPORT_EVENTS, refetch, isUnknown);
  const type = chosen.report_type ?? types[0]?.report_type;

  return (
    <>
      <PageHeader
        title="Compare"
        description="One type of report, side by side for every agent and subject that has it."
        actions={
          type && (
            <>
              {chosen.agent_name && (
                <Button
                  onClick={() => choose({ agent_name: null })}
                  aria-label={`Only ${chosen.agent_name}: show every agent`}
                >
                  Only {chosen.agent_name} <X className="size-3.5 text-faint" />
                </Button>
              )}
              <Select
                label="Report type"
                hideLabel
                className="w-64"
                value={type}
                onChange={({ target }) =>
                  choose({ report_type: target.value, agent_name: null, archived: null })
                }
              >
                {[...new Set([...types.map((each) => each.report_type), type])].sort().map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </Select>
            </>
          )
        }
      />
      {type && (
        <SeriesOfType
          filters={{
            report_type: type,
            agent_name: chosen.agent_name ?? undefined,
            archived: chosen.archived,
          }}
          loaded={loaded}
        />
      )}
      {!type && error && <FailedState error={error} onRetry={refetch} />}
      {!type && data && (
        <EmptyState icon={Columns3} title="Nothing to compare yet">
          When agents file the same type of report, or one agent files it for several subjects, they line up
          here.
        </EmptyState>
      )}
    </>
  );
}

function SeriesOfType({ filters, loaded }: { filters: FleetFilters; loaded: LoadedFleet }): ReactNode {
  const initial = hashKey([filters]) === hashKey([loaded.filters]) ? loaded.page : undefined;
  const list = trpc.series.list.useInfiniteQuery({ ...filters, limit: PAGE_SIZE }, pagesFrom(initial));
  useLiveSeries(filters, list.refetch);
  const rows = useMemo(() => list.data?.pages.flatMap((page) => page.series), [list.data]);

  if (!rows) return <PendingState query={list} rows={6} />;
  if (rows.length === 0) {
    return (
      <EmptyState icon={Columns3} title="No series of this type">
        They are archived, deleted or not shared with you. Choose another type.
      </EmptyState>
    );
  }
  return (
    <div className="space-y-3">
      <Comparison filters={filters} rows={rows} />
      {list.hasNextPage && (
        <p className="flex flex-wrap items-center gap-3 text-sm text-muted">
          <Button busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show more
          </Button>
          The order and the latest totals cover only the {countOf(rows.length, "row")} loaded so far.
        </p>
      )}
    </div>
  );
}
