import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import type { ColumnTotal } from "@/core/view/blocks";
import { PAGE_SIZE } from "@/core/view/page-size";
import { trpc } from "@/features/api/trpc";
import { useBlockScope } from "@/features/blocks/scope";
import { zoneFor } from "@/ui/time/reader-zone";
import { useDebounced } from "@/ui/use-debounced";

/** A page goes stale only when its series' settings are saved. One that is out of sight is soon dropped. */
export const IMMUTABLE = { staleTime: Infinity, gcTime: 60_000 };

/** Offline, a sort or a filter fails and says so, where by default it would wait in silence. */
const FAILS_OFFLINE = { networkMode: "always", refetchOnReconnect: true } as const;

/** Dragging a scrollbar passes hundreds of pages; only those where it rests are fetched. */
const SETTLE_MS = 60;

export interface Listing {
  block: string;
  sort?: number;
  order?: "asc" | "desc";
  search?: string;
  path?: string;
}

type Sort = Pick<Listing, "sort" | "order">;

export interface Page<Item> {
  rows: Item[];
  total: number;
  indexes?: number[];
  totals?: ColumnTotal[];
}

export interface Entry<Item> {
  item: Item;
  /** Its position as sent. */
  index: number;
}

export interface Pages<Item> {
  total: number;
  /** A table's, over all the rows that pass the filter. */
  totals?: ColumnTotal[];
  /** Undefined until its page has arrived. */
  at: (position: number) => Entry<Item> | undefined;
  /** Whether these are still the entries of the previous sort or filter. */
  outdated: boolean;
  /** How these entries are sorted, which is not as asked until the server has answered. */
  sorted: Sort;
  failure: { error: { message: string }; onRetry: () => unknown } | undefined;
}

interface Wanted<Item> {
  listing: Listing;
  /** What came with the block: the start of the listing when it is neither sorted nor filtered. */
  sent: Page<Item>;
  from?: number;
  to: number;
  pageSize?: number;
}

/** A block's entries from position `from` up to `to`, fetched a page at a time. */
export function usePages<Item>({
  listing,
  sent,
  from = 0,
  to,
  pageSize = PAGE_SIZE,
}: Wanted<Item>): Pages<Item> {
  const { reportId, printing } = useBlockScope();
  const input = (page: number): Listing & { id: string; offset: number; limit: number } => ({
    ...listing,
    ...zoneFor(listing.search),
    id: reportId,
    offset: page * pageSize,
    limit: pageSize,
  });

  const asSent = listing.sort === undefined && !listing.search;
  const hasHead = asSent && sent.rows.length >= Math.min(sent.total, pageSize);
  const headQuery = trpc.views.rows.useQuery(input(0), {
    ...IMMUTABLE,
    ...FAILS_OFFLINE,
    enabled: !hasHead,
    placeholderData: keepPreviousData,
  });
  const head = hasHead ? sent : ((headQuery.data as Page<Item> | undefined) ?? sent);
  const outdated = !asSent && (headQuery.isPlaceholderData || !headQuery.data);
  const { sort, order } = listing;
  const [answered, setAnswered] = useState<Sort>({});
  const isAnswered = headQuery.data !== undefined && !headQuery.isPlaceholderData;
  if (isAnswered && (answered.sort !== sort || answered.order !== order)) setAnswered({ sort, order });
  const sorted = head === sent ? {} : answered;

  const first = Math.max(1, Math.floor(from / pageSize));
  const count = Math.max(0, Math.ceil(Math.min(to, head.total) / pageSize) - first);
  const settled = useDebounced(first, SETTLE_MS) === first;
  const enabled = (settled || printing) && !outdated;
  const queries = trpc.useQueries((api) =>
    Array.from({ length: count }, (_, step) =>
      api.views.rows(input(first + step), { ...IMMUTABLE, enabled }),
    ),
  );

  function at(position: number): Entry<Item> | undefined {
    const number = Math.floor(position / pageSize);
    const page = number === 0 ? head : (queries[number - first]?.data as Page<Item> | undefined);
    const item = page?.rows[position % pageSize];
    return item === undefined ? undefined : { item, index: page?.indexes?.[position % pageSize] ?? position };
  }

  const failed = [headQuery, ...queries].find((query) => query.error);
  const failure = failed?.error ? { error: failed.error, onRetry: failed.refetch } : undefined;
  return { total: head.total, totals: head.totals, at, outdated, sorted, failure };
}

/** The entries that have arrived, starting at `from`, up to `limit` of them or the first gap. */
export function leading<Item>(pages: Pages<Item>, limit: number, from = 0): Entry<Item>[] {
  const entries: Entry<Item>[] = [];
  for (let entry = pages.at(from); entry && entries.length < limit; entry = pages.at(from + entries.length)) {
    entries.push(entry);
  }
  return entries;
}
