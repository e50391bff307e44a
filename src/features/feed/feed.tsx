"use client";

import clsx from "clsx";
import { FileText, Maximize2, SearchX, X } from "lucide-react";
import Link from "next/link";
import { usePathname, useSearchParams } from "next/navigation";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { ReportView } from "@/features/report/report-view";
import { Button, IconButton } from "@/ui/button";
import { EmptyState } from "@/ui/states";
import { useDebounced } from "@/ui/use-debounced";
import { useHotkeys } from "@/ui/use-hotkeys";
import { FeedList } from "./feed-list";
import { FilterBar } from "./filter-bar/filter-bar";
import { FILTERS, feedQuery, reportPath } from "./filters";
import type { LoadedFeed } from "./load-feed";
import { useFeed } from "./use-feed";

const TYPING_MS = 200;

interface FeedProps {
  loaded?: LoadedFeed;
  /** Limits it to one agent, whose page it is on. */
  agent?: string;
}

/** Reports, newest first, with the open one beside them. */
export function Feed({ loaded, agent }: FeedProps): ReactNode {
  const path = usePathname();
  const openId = useSearchParams().get("report") || null;
  const [filters, setFilters] = useQueryStates(FILTERS, { history: "push" });
  const search = useDebounced(filters.search ?? "", TYPING_MS) || null;
  const [state, store] = useFeed(
    feedQuery({ ...filters, search, ...(agent && { agent_name: agent }) }),
    loaded,
  );

  // Only the feed's own parameters carry over, never the sorting and filters of the report that was open.
  const hrefOf = (report: string | null): string => feedQuery(path, { ...filters, search, report });
  function close(): void {
    if (openId) history.pushState(null, "", hrefOf(null));
  }
  useHotkeys({ Escape: close });

  const isFiltered = Object.values(filters).some(Boolean);
  const empty = isFiltered ? (
    <EmptyState
      icon={SearchX}
      title="No reports match"
      action={<Button onClick={() => setFilters(null)}>Clear filters</Button>}
    >
      Any that do will appear here as they are filed.
    </EmptyState>
  ) : (
    <NoReports agent={agent} />
  );

  return (
    <>
      <FilterBar filters={filters} setFilters={setFilters} agent={agent} />
      <div
        className={clsx(openId && "lg:grid lg:grid-cols-[clamp(20rem,34%,28rem)_minmax(0,1fr)] print:block")}
      >
        <div className={clsx(openId && "max-lg:invisible print:hidden")}>
          <FeedList {...{ state, store, hrefOf, openId, search, empty }} showsAgent={!agent} />
        </div>
        {openId && (
          <section
            key={openId}
            aria-label="Open report"
            className="z-20 overflow-y-auto bg-surface px-4 py-4 max-lg:not-print:fixed max-lg:inset-0 max-lg:overscroll-contain max-md:bottom-14 sm:px-8 md:max-lg:left-52 lg:top-14 lg:z-0 lg:not-print:sticky lg:not-print:h-[calc(100dvh-3.5rem)] lg:not-print:border-l print:overflow-visible print:p-0"
          >
            <ReportView
              id={openId}
              initial={loaded?.open?.summary.id === openId ? loaded.open : undefined}
              embedded
              onDeleted={close}
              hrefOf={hrefOf}
              actions={
                <>
                  <IconButton asChild label="Open as a page" className="max-lg:hidden">
                    <Link href={reportPath(openId, search)} prefetch={false}>
                      <Maximize2 />
                    </Link>
                  </IconButton>
                  <IconButton label="Close report" onClick={close}>
                    <X />
                  </IconButton>
                </>
              }
            />
          </section>
        )}
      </div>
    </>
  );
}

function NoReports({ agent }: { agent?: string }): ReactNode {
  return agent ? (
    <EmptyState icon={FileText} title={`${agent} has no reports`}>
      They appear here as it files them. Its owner gets set-up to paste with each new key, under Keys.
    </EmptyState>
  ) : (
    <EmptyState
      icon={FileText}
      title="No reports yet"
      action={
        <Button asChild variant="primary">
          <Link href="/agents?add">Add an agent</Link>
        </Button>
      }
    >
      Reports appear here as they are filed, by your agents and by those shared with you.
    </EmptyState>
  );
}
