import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import {
  type ReactNode,
  type Ref,
  type RefObject,
  useDeferredValue,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { countOf, formatNumber } from "@/core/values/format";
import { Button } from "@/ui/button";
import { LoadMore } from "@/ui/load-more";
import { FailedState, LoadingState } from "@/ui/states";
import { DayHeading } from "./day-heading";
import { countArrivals, keyOf, seqOf } from "./entries";
import { FeedRow } from "./feed-row";
import { Rows } from "./rows";
import { Run } from "./run";
import { findReport } from "./store";
import { useArrivals } from "./use-arrivals";
import type { LiveFeed } from "./use-feed";
import { usePlace } from "./use-place";
import { useRowKeys } from "./use-row-keys";

export interface FeedListHandle {
  /** Focuses the first row, as soon as the rows answer the filters. */
  focusFirst: () => void;
}

interface FeedListProps {
  ref: Ref<FeedListHandle>;
  feed: LiveFeed;
  /** The filters in the URL. While a search is being typed, the rows lag behind them. */
  query: string;
  hrefOf: (id: string) => string;
  openId: string | null;
  report: RefObject<HTMLElement | null>;
  search: string | null;
  showsAgent: boolean;
  empty: ReactNode;
}

export function FeedList(props: FeedListProps): ReactNode {
  const { ref, feed, query, hrefOf, openId, report, search, showsAgent, empty } = props;
  const { state, store } = feed;
  // Drawing a page of new rows gives way to typing and clicking.
  const shown = useDeferredValue(state);
  const { entries, runs, readUpTo, next_cursor, isLoading, error } = shown;
  const isSettled = !isLoading && !state.isLoading && shown.query === query;

  const [rows] = useState(() => new Rows());
  const keys = useRowKeys({ rows, shown, openId, report });
  useEffect(() => rows.remember(undefined), [rows, query]);
  usePlace(rows, isSettled ? shown : null, feed.takePlace);
  // After the place is restored, and on the rows as drawn: until then the reader would seem to be at the top.
  const aiming = useArrivals(
    shown,
    store.reveal,
    () => (rows.focused() ?? rows.withId(openId))?.dataset.report,
  );

  const [wantsFirst, setWantsFirst] = useState<{ query: string }>();
  useImperativeHandle(ref, () => ({ focusFirst: () => setWantsFirst({ query }) }), [query]);
  const isCurrent = isSettled && shown.entries === state.entries;
  const served = useRef(wantsFirst);
  useEffect(() => {
    if (!isCurrent || served.current === wantsFirst) return;
    served.current = wantsFirst;
    if (wantsFirst?.query === query) rows.focus(rows.all()[0]);
  }, [rows, wantsFirst, isCurrent, query]);

  function reveal(): void {
    scrollTo({ top: 0 });
    store.reveal();
    setWantsFirst({ query });
  }

  function end(): ReactNode {
    if (error) return <FailedState error={error} onRetry={store.refresh} />;
    if (isLoading)
      return (
        entries.length === 0 && (
          <div className="p-4">
            <LoadingState rows={6} rowClassName="h-20" />
          </div>
        )
      );
    if (next_cursor)
      return <LoadMore key={next_cursor} onNear={store.loadMore} className="p-4 print:hidden" />;
    return entries.length === 0 && empty;
  }

  const tabStop = (findReport(shown, openId) ?? entries[0])?.report.id;
  return (
    <div {...aiming} className="@container">
      <div className="sticky top-3 z-10 flex h-0 justify-center lg:top-16 print:hidden">
        {state.arrivals && <Arrivals {...countArrivals(state.arrivals, state.entries)} onReveal={reveal} />}
      </div>
      <ol
        ref={(list) => rows.attach(list)}
        aria-label="Reports"
        aria-busy={isLoading}
        tabIndex={-1}
        {...keys}
        className={clsx("transition-opacity outline-none", isLoading && "opacity-60 delay-150")}
      >
        {entries.map((entry, index) => {
          const { report, run, day, series_id, unread_count } = entry;
          const readSeq = readUpTo[series_id ?? ""] ?? 0;
          return (
            <li key={keyOf(entry)} className="border-b print:break-inside-avoid">
              {day !== entries[index - 1]?.day && <DayHeading day={day} />}
              <FeedRow
                report={report}
                href={hrefOf(report.id)}
                search={search}
                showsAgent={showsAgent}
                isOpen={report.id === openId}
                isUnread={unread_count > 0 && seqOf(report) > readSeq}
                isTabStop={report.id === tabStop}
              />
              {run && <Run {...{ entry, run, store, hrefOf, openId, readSeq }} page={runs[keyOf(entry)]} />}
            </li>
          );
        })}
      </ol>
      {end()}
    </div>
  );
}

function Arrivals({
  count,
  hasMore,
  onReveal,
}: {
  count: number;
  hasMore: boolean;
  onReveal: () => void;
}): ReactNode {
  return (
    <Button
      variant="primary"
      size="sm"
      onClick={onReveal}
      className="mt-3 animate-appear rounded-full! pr-3 shadow-overlay"
    >
      <ArrowUp />
      {hasMore ? `${formatNumber(count)}+ new reports` : countOf(count, "new report")}
    </Button>
  );
}
