"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { LayoutGrid, Search } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { REPORT_EVENTS, useLiveRefresh } from "@/features/live/use-live-refresh";
import { PageHeader, Section } from "@/ui/headings";
import { LoadMore } from "@/ui/load-more";
import { Segmented } from "@/ui/segmented";
import { EmptyState, PendingState } from "@/ui/states";
import { SearchField } from "@/ui/text-field";
import { useDebounced } from "@/ui/use-debounced";
import { AgentCards, COLUMNS } from "./agent-cards";
import { overviewParams } from "./params";

const VIEWS = [
  { value: "active", label: "Active" },
  { value: "archived", label: "Archived" },
] as const;

/** So few are found at a glance. */
const FEW_AGENTS = 6;

type OverviewPage = Outputs["series"]["overview"];
interface Filters {
  archived: boolean;
  search: string;
}

interface OverviewProps {
  /** The first page, for the filters in the URL. */
  initial?: OverviewPage;
  /** Shown above the cards. */
  children?: ReactNode;
}

export function Overview({ initial, children }: OverviewProps): ReactNode {
  const [params, setParams] = useQueryStates(overviewParams);
  const [loadedFor] = useState(params);
  const filters = { archived: params.archived, search: useDebounced(params.search, 200) };
  const isAsLoaded = filters.archived === loadedFor.archived && filters.search === loadedFor.search;
  const [offersSearch] = useState(
    !initial ||
      initial.agents.length > FEW_AGENTS ||
      initial.next_cursor !== null ||
      params.archived ||
      params.search !== "",
  );

  return (
    <>
      <PageHeader title="Overview" />
      {children}
      <Section
        title="Agents"
        actions={
          <>
            {offersSearch && (
              <SearchField
                label="Find an agent"
                maxLength={64}
                className="w-44"
                value={params.search}
                onChange={({ target }) => setParams({ search: target.value })}
              />
            )}
            <Segmented
              label="Series"
              options={VIEWS}
              value={params.archived ? "archived" : "active"}
              onChange={(view) => setParams({ archived: view === "archived" }, { history: "push" })}
            />
          </>
        }
      >
        <div className="@container space-y-5">
          <Agents filters={filters} initial={isAsLoaded ? initial : undefined} />
        </div>
      </Section>
    </>
  );
}

/** One page of agents, and then the next. Each page refreshes alone, when one of its own agents files. */
function Agents({
  filters,
  after,
  initial,
}: {
  filters: Filters;
  /** The page before: its cursor, and its last agent. */
  after?: { cursor: string; name: string };
  initial?: OverviewPage;
}): ReactNode {
  const [showsNext, setShowsNext] = useState(false);
  const { data, error, refetch } = trpc.series.overview.useQuery(
    { ...filters, cursor: after?.cursor },
    { initialData: initial, placeholderData: keepPreviousData, staleTime: 0 },
  );
  const last = data?.next_cursor
    ? { cursor: data.next_cursor, name: data.agents.at(-1)?.name ?? "" }
    : undefined;
  useLiveRefresh(
    [...REPORT_EVENTS, "attention_changed"],
    refetch,
    ({ agent_name }) => agent_name > (after?.name ?? "") && (!last || agent_name <= last.name),
  );

  if (!data) return <PendingState query={{ error, refetch }} rows={2} rowClassName="h-44" />;
  if (data.agents.length === 0) return !after && <Nothing {...filters} />;
  return (
    <>
      <div className={COLUMNS}>
        {data.agents.map((agent) => (
          <AgentCards key={agent.name} agent={agent} />
        ))}
      </div>
      {last &&
        (showsNext ? (
          <Agents filters={filters} after={last} />
        ) : (
          <LoadMore onNear={() => setShowsNext(true)} />
        ))}
    </>
  );
}

function Nothing({ archived, search }: Filters): ReactNode {
  if (search)
    return (
      <EmptyState icon={Search} title="No agent matches">
        Try a shorter part of its name.
      </EmptyState>
    );
  return (
    <EmptyState icon={LayoutGrid} title={archived ? "Nothing is archived" : "No active series"}>
      {archived
        ? "Archive a series from its card's menu to take it off the overview."
        : "The next report appears here, unless its series is archived."}
    </EmptyState>
  );
}
