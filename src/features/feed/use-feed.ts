import { useEffect, useState, useSyncExternalStore } from "react";
import { trpc } from "@/features/api/trpc";
import { useLive } from "@/features/live/provider";
import {
  REPORT_EVENTS,
  useLiveEvent,
  useLiveRefresh,
  useMissedEvents,
} from "@/features/live/use-live-refresh";
import { zoneFor } from "@/ui/time/search-zone";
import { listInput, readFilters } from "./filters";
import type { LoadedFeed } from "./load-feed";
import { type FeedState, FeedStore } from "./store";

/** The reports that the filters in `query` select, kept current. */
export function useFeed(query: string, loaded?: LoadedFeed): [FeedState, FeedStore] {
  const { client } = trpc.useUtils();
  const { socket } = useLive();
  const [store] = useState(() => new FeedStore(loaded?.query === query ? loaded.page : undefined));
  const state = useSyncExternalStore(store.subscribe, store.getState, store.getState);

  useEffect(() => {
    const input = listInput(readFilters(query));
    store.open((paging) => client.reports.list.query({ ...input, ...zoneFor(input.search), ...paging }));
    // Rows that came with the page may be from an earlier visit. A socket checks them when it first connects.
    if (store.getState().isLoading || socket.connected) void store.refresh();
  }, [store, client, socket, query]);

  const { agent_name } = readFilters(query);
  useMissedEvents(store.doubt);
  useLiveEvent("agent_report_deleted", (notice) => store.noteDeleted(notice.report_id));
  useLiveRefresh(REPORT_EVENTS, store.refresh, (notice) => !agent_name || notice.agent_name === agent_name);

  return [state, store];
}
