"use client";

import clsx from "clsx";
import { Maximize2, X } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { usePathname, useSearchParams } from "next/navigation";
import { useQueryStates } from "nuqs";
import { type ReactNode, useRef } from "react";
import { IconButton } from "@/ui/icon-button";
import { useDebounced } from "@/ui/use-debounced";
import { useHotkeys } from "@/ui/use-hotkeys";
import { Empty } from "./empty";
import { FeedList, type FeedListHandle } from "./feed-list";
import { FilterBar } from "./filter-bar/filter-bar";
import { FILTERS, feedQuery, reportPath } from "./filters";
import type { LoadedFeed } from "./load-feed";
import { useFeed } from "./use-feed";

const ReportView = dynamic(async () => (await import("@/features/report/report-view")).ReportView);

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
  const scoped = { ...filters, ...(agent && { agent_name: agent }) };
  const feed = useFeed(feedQuery({ ...scoped, search }), openId, loaded);
  const searchField = useRef<HTMLInputElement>(null);
  const list = useRef<FeedListHandle>(null);
  const report = useRef<HTMLElement>(null);

  // Only the feed's own parameters carry over, never the sorting and filters of the report that was open.
  const hrefOf = (report: string | null): string => feedQuery(path, { ...filters, search, report });
  function close(): void {
    if (openId) history.pushState(null, "", hrefOf(null));
  }
  useHotkeys({ Escape: close });

  function clearFilters(): void {
    void setFilters(null);
    searchField.current?.focus();
  }
  const empty = <Empty filters={filters} agent={agent} onClear={clearFilters} />;

  return (
    <>
      <FilterBar
        {...{ filters, setFilters, agent, searchField }}
        onSearchDone={() => list.current?.focusFirst()}
      />
      <div
        className={clsx(openId && "lg:grid lg:grid-cols-[clamp(20rem,34%,28rem)_minmax(0,1fr)] print:block")}
      >
        <div className={clsx(openId && "max-lg:invisible print:hidden")}>
          <FeedList
            {...{ feed, hrefOf, openId, report, search, empty }}
            ref={list}
            query={feedQuery({ ...scoped, search: filters.search || null })}
            showsAgent={!agent}
          />
        </div>
        {openId && (
          <section
            key={openId}
            ref={report}
            tabIndex={-1}
            aria-label="Open report"
            className="z-20 outline-none overflow-y-auto bg-surface px-4 py-4 max-lg:not-print:fixed max-lg:inset-0 max-lg:overscroll-contain max-md:bottom-14 sm:px-8 md:max-lg:left-52 lg:top-14 lg:z-0 lg:not-print:sticky lg:not-print:h-[calc(100dvh-3.5rem)] lg:not-print:border-l print:overflow-visible print:p-0"
          >
            <ReportView
              id={openId}
              initial={loaded?.open?.summary.id === openId ? loaded.open : undefined}
              embedded
              onRead={() => feed.store.noteRead(openId)}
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
