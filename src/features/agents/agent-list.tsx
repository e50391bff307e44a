"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Bot, Plus, Search } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { memo, type ReactNode } from "react";
import { EVERYONE } from "@/core/people";
import { countOf } from "@/core/values/format";
import { pagesFrom } from "@/features/api/paging";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { PageHeader } from "@/ui/headings";
import { LoadMore } from "@/ui/load-more";
import { EmptyState, FailedState, LoadingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { SearchField } from "@/ui/text-field";
import { RelativeTime } from "@/ui/time/relative-time";
import { useDebounced } from "@/ui/use-debounced";
import { useLastFiled } from "./use-last-filed";

type AgentsPage = Outputs["agents"]["list"];
type Listed = AgentsPage["agents"][number];

/** `initial` is the first page of all agents, whatever the search. */
export function AgentList({ initial }: { initial?: AgentsPage }): ReactNode {
  const [typed, setTyped] = useQueryState("search", { defaultValue: "" });
  const search = useDebounced(typed.trim(), 150) || undefined;
  const query = trpc.agents.list.useInfiniteQuery(
    { search },
    { ...pagesFrom(search ? undefined : initial), placeholderData: keepPreviousData },
  );
  const agents = query.data?.pages.flatMap((page) => page.agents);
  const next = query.data?.pages.at(-1)?.next_cursor;
  const lastFiled = useLastFiled();

  useLiveRefresh([], query.refetch);

  function end(): ReactNode {
    if (query.error) return <FailedState error={query.error} onRetry={query.refetch} />;
    if (!agents) return <LoadingState rows={6} />;
    if (next)
      return !query.isFetching ? (
        <LoadMore key={next} onNear={query.fetchNextPage} />
      ) : (
        <LoadingState rows={2} />
      );
    if (agents.length > 0) return null;
    return search ? (
      <EmptyState icon={Search} title="No agent has that in its name" />
    ) : (
      <EmptyState icon={Bot} title="No agents yet">
        Add one of your own, or ask a colleague to share theirs.
      </EmptyState>
    );
  }

  return (
    <>
      <PageHeader
        title="Agents"
        actions={
          <>
            <SearchField
              label="Find an agent"
              maxLength={64}
              className="w-52"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button asChild variant="primary">
              <Link href="/agents?add" prefetch={false}>
                <Plus />
                Add agent
              </Link>
            </Button>
          </>
        }
      />
      {agents && agents.length > 0 && (
        <Table label="Agents">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th className="max-sm:hidden">Owner</Th>
              <Th className="max-sm:hidden">Shared with</Th>
              <Th end>Last report</Th>
            </tr>
          </thead>
          <tbody>
            {agents.map((agent) => (
              <AgentRow key={agent.name} agent={agent} lastFiled={lastFiled(agent)} />
            ))}
          </tbody>
        </Table>
      )}
      {end()}
    </>
  );
}

function audienceOf({ shared_with, can_manage }: Listed): string {
  if (shared_with.includes(EVERYONE)) return "Everyone";
  if (!can_manage) return "You";
  const [first = "No one", ...others] = shared_with;
  return others.length > 0 ? `${first} and ${countOf(others.length, "other")}` : first;
}

const AgentRow = memo(function AgentRow({
  agent,
  lastFiled,
}: {
  agent: Listed;
  lastFiled: string | null;
}): ReactNode {
  return (
    <tr className="relative hover:bg-canvas">
      <Td>
        <span className="flex flex-wrap items-center gap-x-2">
          <Link
            href={`/agents/${agent.name}`}
            prefetch={false}
            className="rounded-xs font-medium wrap-anywhere after:absolute after:inset-0"
          >
            {agent.name}
          </Link>
          {agent.read_fleet && <Badge>Reads other agents</Badge>}
        </span>
      </Td>
      <Td className="max-w-48 truncate text-muted max-sm:hidden">{agent.owner.name}</Td>
      <Td className="max-w-64 truncate text-muted max-sm:hidden">{audienceOf(agent)}</Td>
      <Td end className="whitespace-nowrap text-muted">
        {lastFiled ? (
          <RelativeTime at={lastFiled} className="relative" />
        ) : (
          <span className="text-faint">None yet</span>
        )}
      </Td>
    </tr>
  );
});
