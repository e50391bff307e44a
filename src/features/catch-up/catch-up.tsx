"use client";

import clsx from "clsx";
import { ArrowUp, CheckCheck } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useRef, useState } from "react";
import { findingOf } from "@/core/attention/sentences";
import type { CatchUp as Result } from "@/core/catch-up/catch-up";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Select } from "@/ui/select";
import { PendingState } from "@/ui/states";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, formatDay, type Zone } from "@/ui/time/format";
import { toastFailure } from "@/ui/toast-failure";
import { History } from "./history";
import { listedItems, NeedsYou } from "./needs-you";
import { catchUpParams } from "./params";
import { linkAfterFocus } from "./row";
import { type ShownCatchUp, useCatchUp, useNews } from "./use-catch-up";

/** Closed items are kept for two weeks, so no longer span is offered. */
const SPANS = [24, 72, 168, 336];

const spanLabel = (hours: number): string =>
  hours > 24 && hours % 24 === 0 ? `${hours / 24} days` : `${hours} ${hours === 1 ? "hour" : "hours"}`;

const dayAndClock = (at: string, zone: Zone): string => `${formatDay(at, zone)}, ${formatClock(at, zone)}`;

interface CatchUpProps {
  /** For the span in the URL. */
  initial?: Result;
  /** Set if the page came with one card, of one report. */
  onlyReportId?: string;
}

/** What happened since the person last caught up, or in a span that they pick. */
export function CatchUp({ initial, onlyReportId }: CatchUpProps): ReactNode {
  const [{ hours }, setParams] = useQueryStates(catchUpParams);
  const [loadedFor] = useState(hours);
  const query = useCatchUp(hours ?? undefined, hours === loadedFor ? initial : undefined);
  const { shown } = query;
  // That card says it all, so only what needs the person stands above it until there is more to tell.
  const isPlain =
    onlyReportId !== undefined &&
    hours === null &&
    shown?.closed_count === 0 &&
    shown.series.every(({ report_id }) => report_id === onlyReportId);
  const card = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  /** For when the button that had the focus is about to go. */
  const keepFocus = (): void => heading.current?.focus({ preventScroll: true });

  const utils = trpc.useUtils();
  const markRead = trpc.catchUp.markRead.useMutation({
    onError: toastFailure,
    async onSuccess(_, { series_id }) {
      void utils.series.invalidate();
      void utils.reports.list.invalidate(undefined, { refetchType: "none" });
      const next = series_id ? linkAfterFocus(card.current, series_id) : null;
      (next ?? heading.current)?.focus({ preventScroll: true });
      if (series_id) query.remove(series_id);
      else await query.refetch();
    },
  });
  const canMark = shown !== undefined && hours === null && !query.isPlaceholder;
  const onRead = canMark
    ? (series_id: string) => markRead.mutate({ as_of: shown.as_of, series_id })
    : undefined;

  return (
    <Card
      ref={card}
      role="region"
      aria-label="Catch-up"
      aria-busy={query.isPlaceholder}
      className={clsx("@container relative", isPlain && "[&>section]:border-t-0")}
    >
      <div className={isPlain ? "sr-only" : "flex items-center gap-2 px-3 py-2 sm:px-4"}>
        <h2
          ref={heading}
          tabIndex={-1}
          className="min-w-0 flex-1 truncate text-sm font-semibold outline-none"
        >
          {shown ? (
            <>
              Since <DateTime at={shown.since} format={dayAndClock} />
            </>
          ) : (
            "Catch-up"
          )}
        </h2>
        {!isPlain && (
          <Select
            label="Span"
            hideLabel
            className="shrink-0 print:hidden"
            value={hours ?? ""}
            onChange={({ target }) => setParams({ hours: Number(target.value) || null }, { history: "push" })}
          >
            <option value="">Unread</option>
            {[...new Set([...SPANS, ...(hours === null ? [] : [hours])])].map((each) => (
              <option key={each} value={each}>
                {spanLabel(each)}
              </option>
            ))}
          </Select>
        )}
        {canMark && !isPlain && hasHistory(shown) && (
          <Button
            className="print:hidden @max-lg:px-2"
            busy={markRead.isPending && !markRead.variables.series_id}
            onClick={() => markRead.mutate({ as_of: shown.as_of })}
          >
            <CheckCheck /> <span className="@max-lg:sr-only">Mark all as read</span>
          </Button>
        )}
      </div>
      {shown ? (
        <Body {...query} shown={shown} isPlain={isPlain} onRead={onRead} keepFocus={keepFocus} />
      ) : (
        <div className="border-t p-3">
          <PendingState query={query} />
        </div>
      )}
    </Card>
  );
}

const hasHistory = ({ closed, series, next_cursor }: Result): boolean =>
  closed.length + series.length > 0 || next_cursor !== null;

interface BodyProps extends Pick<ShownCatchUp, "refetch" | "showMore" | "isLoadingMore"> {
  shown: Result;
  isPlain: boolean;
  onRead: ((seriesId: string) => void) | undefined;
  keepFocus: () => void;
}

function Body({ shown, isPlain, refetch, showMore, isLoadingMore, onRead, keepFocus }: BodyProps): ReactNode {
  const news = useNews(shown);
  const listed = new Set(listedItems(shown.open, news).map(({ id }) => id));
  const opened = news.open.find(({ id }) => !listed.has(id));

  return (
    <>
      <div
        role="status"
        className="pointer-events-none absolute inset-x-3 -top-6 flex justify-center print:hidden"
      >
        {(opened !== undefined || news.hasMore) && (
          <Button
            variant="primary"
            size="sm"
            className="pointer-events-auto max-w-full rounded-full! px-3!"
            onClick={() => {
              keepFocus();
              void refetch();
            }}
          >
            <ArrowUp />{" "}
            <span className="truncate">{opened ? `New: ${findingOf(opened)}` : "Show what is new"}</span>
          </Button>
        )}
      </div>
      <NeedsYou drawn={shown.open} news={news} />
      {!isPlain && <History catchUp={shown} onRead={onRead} />}
      {!isPlain && !hasHistory(shown) && (
        <p className="border-t px-3 py-2.5 text-xs text-muted sm:px-4">
          {onRead ? "You have read everything." : "No reports in this span."}
        </p>
      )}
      {shown.next_cursor && (
        <div className="border-t p-1.5 print:hidden">
          <Button variant="ghost" size="sm" busy={isLoadingMore} onClick={showMore}>
            Load more series
          </Button>
        </div>
      )}
    </>
  );
}
