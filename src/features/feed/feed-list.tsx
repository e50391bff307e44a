import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useDeferredValue, useEffect, useRef } from "react";
import { countOf } from "@/features/blocks/values/wording";
import { Button } from "@/ui/button";
import { LoadMore } from "@/ui/load-more";
import { FailedState, LoadingState } from "@/ui/states";
import { useHotkeys } from "@/ui/use-hotkeys";
import { FeedRow } from "./feed-row";
import type { FeedState, FeedStore, ReportPage } from "./store";
import { useArrivals } from "./use-arrivals";

interface FeedListProps {
  state: FeedState;
  store: FeedStore;
  hrefOf: (id: string) => string;
  openId: string | null;
  search: string | null;
  showsAgent: boolean;
  empty: ReactNode;
}

const OPEN_ROW = "a[aria-current]";

export function FeedList({
  state,
  store,
  hrefOf,
  openId,
  search,
  showsAgent,
  empty,
}: FeedListProps): ReactNode {
  // Drawing a page of new rows gives way to typing and clicking.
  const { reports, next_cursor, isLoading, error } = useDeferredValue(state);
  const list = useRef<HTMLOListElement>(null);
  const aiming = useArrivals(state.arrivals, store.reveal, openId !== null);
  const tabStop = reports.find(({ id }) => id === openId) ?? reports[0];

  // Opening or closing a report changes the list's width, and so where each row lies.
  useEffect(() => {
    const rows = list.current;
    const row = rows?.querySelector<HTMLElement>(OPEN_ROW);
    row?.scrollIntoView({ block: "nearest" });
    return () => {
      if (rows?.querySelector(OPEN_ROW)) return;
      row?.focus({ preventScroll: true });
      row?.scrollIntoView({ block: "nearest" });
    };
  }, [openId]);

  function step(by: 1 | -1): void {
    const rows = [...(list.current?.querySelectorAll("a") ?? [])];
    const from =
      rows.find((row) => row === document.activeElement) ?? rows.find((row) => row.matches(OPEN_ROW));
    const to = rows[from ? rows.indexOf(from) + by : 0];
    if (!to) return;
    to.focus({ preventScroll: true });
    to.scrollIntoView({ block: "nearest" });
    if (openId) history.replaceState(null, "", to.href);
  }
  useHotkeys({ j: () => step(1), k: () => step(-1) });

  function onArrow(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    step(event.key === "ArrowDown" ? 1 : -1);
  }

  function end(): ReactNode {
    if (error) return <FailedState error={error} onRetry={store.refresh} />;
    if (isLoading)
      return (
        reports.length === 0 && (
          <div className="p-4">
            <LoadingState rows={6} rowClassName="h-20" />
          </div>
        )
      );
    if (next_cursor)
      return <LoadMore key={next_cursor} onNear={store.loadMore} className="p-4 print:hidden" />;
    return reports.length === 0 && empty;
  }

  return (
    <div {...aiming} className="@container">
      <div className="sticky top-3 z-10 flex h-0 justify-center lg:top-16 print:hidden">
        {state.arrivals && <Arrivals arrivals={state.arrivals} onReveal={store.reveal} />}
      </div>
      <ol
        ref={list}
        aria-label="Reports"
        aria-busy={isLoading}
        onKeyDown={onArrow}
        className={clsx("transition-opacity", isLoading && "opacity-60 delay-150")}
      >
        {reports.map((report) => (
          <FeedRow
            key={report.id}
            report={report}
            href={hrefOf(report.id)}
            search={search}
            showsAgent={showsAgent}
            isOpen={report.id === openId}
            isTabStop={report === tabStop}
          />
        ))}
      </ol>
      {end()}
    </div>
  );
}

function Arrivals({ arrivals, onReveal }: { arrivals: ReportPage; onReveal: () => void }): ReactNode {
  function show(): void {
    scrollTo({ top: 0 });
    onReveal();
  }
  const count = arrivals.reports.length;
  return (
    <Button
      variant="primary"
      size="sm"
      onClick={show}
      className="mt-3 animate-appear rounded-full! pr-3 shadow-overlay"
    >
      <ArrowUp />
      {arrivals.next_cursor ? `${count}+ new reports` : countOf(count, "new report")}
    </Button>
  );
}
