import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Item } from "@/core/attention/item";
import type { CatchUp } from "@/core/catch-up/catch-up";
import { closedBeyond, sectionsOf } from "@/core/catch-up/sections";
import { MINUTE } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { SNOOZE_CHECK } from "@/features/attention/use-open-items";
import { useLiveEvent, useLiveRefresh } from "@/features/live/use-live-refresh";
import { toastFailure } from "@/ui/toast-failure";

/** Someone who comes back to the tab after this long has lost no place, and gets a fresh catch-up. */
const AWAY = 10 * MINUTE;
/** Enough to tell that there is news. */
const SERIES_WATCHED = 10;

export interface ShownCatchUp {
  /** It stays as it was drawn until the person asks for a newer one. */
  shown: CatchUp | undefined;
  error: { message: string } | null;
  /** While another span loads, `shown` is still the last one's. */
  isPlaceholder: boolean;
  refetch: () => Promise<unknown>;
  /** Takes one series off the page, and moves nothing else. */
  remove: (seriesId: string) => void;
  /** Adds the next page's series. */
  showMore: () => void;
  isLoadingMore: boolean;
}

export function useCatchUp(hours: number | undefined, initial: CatchUp | undefined): ShownCatchUp {
  const utils = trpc.useUtils();
  const { data, error, isPlaceholderData, refetch } = trpc.catchUp.get.useQuery(
    { hours },
    {
      initialData: initial,
      placeholderData: keepPreviousData,
      staleTime: AWAY,
      // Back brings the HTML's data again, which knows nothing of what has been read since.
      gcTime: Infinity,
      refetchOnReconnect: false,
    },
  );
  useEffect(
    () => () => void utils.catchUp.get.invalidate({ hours }, { refetchType: "none" }),
    [utils, hours],
  );

  // What may no longer be read goes at once, even though that moves the rest.
  useLiveEvent("access_changed", () => void refetch());
  useLiveEvent("agent_report_deleted", ({ report_id }) => {
    if (data && quotes(data, report_id)) void refetch({ cancelRefetch: false });
  });

  const more = useMutation({
    mutationFn: (cursor?: string) => utils.client.catchUp.get.query({ cursor }),
    onError: toastFailure,
    onSuccess: ({ series, next_cursor }, cursor) =>
      utils.catchUp.get.setData({ hours }, (old) =>
        old && old.next_cursor === cursor ? { ...old, series: [...old.series, ...series], next_cursor } : old,
      ),
  });

  return {
    shown: data,
    error,
    isPlaceholder: isPlaceholderData,
    refetch,
    remove: (seriesId) => utils.catchUp.get.setData({ hours }, (old) => old && without(old, seriesId)),
    showMore: () => more.mutate(data?.next_cursor ?? undefined),
    isLoadingMore: more.isPending,
  };
}

function quotes({ open, closed, series }: CatchUp, reportId: string): boolean {
  return (
    [...open, ...closed, ...series].some(({ report_id }) => report_id === reportId) ||
    series.some(({ previous_id }) => previous_id === reportId)
  );
}

function without(catchUp: CatchUp, seriesId: string): CatchUp {
  const gone = sectionsOf(catchUp).incidents.filter(({ item }) => item.series_id === seriesId);
  return {
    ...catchUp,
    closed: catchUp.closed.filter(({ series_id }) => series_id !== seriesId),
    closed_count: closedBeyond(catchUp, gone),
    series: catchUp.series.filter(({ id }) => id !== seriesId),
  };
}

/** What has happened since a catch-up was drawn. */
export interface News {
  open: Item[];
  open_count: number;
  /** Whether an incident has closed, or a series has done more than its routine. */
  hasMore: boolean;
}

export function useNews(shown: CatchUp): News {
  const { data, refetch } = trpc.catchUp.get.useQuery(
    { after: shown.as_of, limit: SERIES_WATCHED },
    {
      initialData: { ...shown, closed: [], series: [] },
      refetchInterval: SNOOZE_CHECK,
      gcTime: 0,
    },
  );
  const { incidents, moved } = sectionsOf(data);
  const hasMore = incidents.length + moved.length > 0;
  // Once there is news, further reports add nothing to say, and a busy fleet would be asked about every second.
  useLiveRefresh(
    hasMore
      ? ["attention_changed", "agent_report_deleted"]
      : ["attention_changed", "agent_report_deleted", "agent_report"],
    refetch,
  );
  return { open: data.open, open_count: data.open_count, hasMore };
}
