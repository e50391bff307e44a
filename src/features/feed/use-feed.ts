import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { readAgentsFilter } from "@/core/report/filters";
import { trpc } from "@/features/api/trpc";
import { useLive } from "@/features/live/provider";
import {
  REPORT_EVENTS,
  useLiveEvent,
  useLiveRefresh,
  useMissedEvents,
} from "@/features/live/use-live-refresh";
import { useMutedSeries } from "@/features/trends/mute";
import { readerZone } from "@/ui/time/reader-zone";
import { listInput, readFilters, ZONE_COOKIE } from "./filters";
import type { LoadedFeed } from "./load-feed";
import { type Place, readPlace } from "./place";
import { type FeedSource, type FeedState, FeedStore, findReport } from "./store";

export interface LiveFeed {
  state: FeedState;
  store: FeedStore;
  /** Gives, once, the place that Back has returned to. */
  takePlace: () => Place | undefined;
}

/** The rows that the filters in `query` select, kept current. */
export function useFeed(query: string, openId: string | null, loaded?: LoadedFeed): LiveFeed {
  const { client } = trpc.useUtils();
  const { socket } = useLive();
  const [store] = useState(() => new FeedStore(query, loaded?.query === query ? loaded.page : undefined));
  const state = useSyncExternalStore(store.subscribe, store.getState, store.getState);
  const place = useRef<Place>(undefined);

  useEffect(() => {
    const input = { ...listInput(readFilters(query)), timezone: shareTimezone() };
    const source: FeedSource = {
      query,
      list: (paging) => client.feed.list.query({ ...input, ...paging }),
      run: ({ report, run }, paging) =>
        client.feed.run.query({
          id: report.id,
          oldest_cursor: run?.oldest_cursor ?? report.cursor,
          ...paging,
        }),
    };
    place.current = readPlace(query);
    store.open(source, place.current?.extent);
    // Rows that came with the page may be from an earlier visit. A socket checks them when it first connects.
    if (store.getState().isLoading || socket.connected) void store.refresh();
  }, [store, client, socket, query]);

  const agents = readAgentsFilter(readFilters(query).agent_name);
  useMissedEvents(store.markStale);
  useLiveEvent("agent_report_deleted", (notice) => store.noteDeleted(notice.report_id, notice.agent_name));
  useLiveRefresh(
    REPORT_EVENTS,
    store.refresh,
    (notice) => agents.length === 0 || agents.includes(notice.agent_name),
  );
  useOwnChanges(store, state, openId);

  function takePlace(): Place | undefined {
    const taken = place.current;
    place.current = undefined;
    return taken;
  }
  return { state, store, takePlace };
}

/** Follows what the reader does that no event tells of: pinning and muting. */
function useOwnChanges(store: FeedStore, state: FeedState, openId: string | null): void {
  const shown = findReport(state, openId)?.report;
  const { data: open } = trpc.reports.summary.useQuery({ id: openId ?? "" }, { enabled: false });
  const isPinOutdated = shown !== undefined && open !== undefined && open.pinned !== shown.pinned;
  const muted = useMutedSeries();
  const mutedBefore = useRef(muted);
  useEffect(() => {
    const wasMuted = mutedBefore.current;
    mutedBefore.current = muted;
    if (!isPinOutdated && (!wasMuted || wasMuted === muted)) return;
    store.markStale();
    void store.refresh();
  }, [store, isPinOutdated, muted]);
}

/** The reader's zone. A cookie tells the server too, so that the next page arrives with its days already right. */
function shareTimezone(): string {
  const timeZone = readerZone();
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${ZONE_COOKIE}=${encodeURIComponent(timeZone)}; path=/; max-age=31536000; samesite=lax${secure}`;
  return timeZone;
}
