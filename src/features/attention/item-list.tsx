"use client";

import { Check } from "lucide-react";
import { type inferParserType } from "nuqs";
import { type ReactNode, useState } from "react";
import { countOf } from "@/core/values/format";
import { pagesFrom } from "@/features/api/paging";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { LoadMore } from "@/ui/load-more";
import { EmptyState, PendingState } from "@/ui/states";
import { type Adjustment, ItemDialog } from "./item-dialog";
import { ItemRow } from "./item-row";
import { type ItemPage } from "./kinds";
import type { attentionParams } from "./params";
import { SNOOZE_CHECK } from "./use-open-items";

type Filters = inferParserType<typeof attentionParams>;

export function ItemList({ filters, initial }: { filters: Filters; initial?: ItemPage }): ReactNode {
  const query = trpc.attention.list.useInfiniteQuery(
    { state: filters.state, kind: filters.kind ?? undefined, agent_name: filters.agent_name ?? undefined },
    {
      ...pagesFrom(initial),
      refetchInterval: SNOOZE_CHECK,
      staleTime: 0,
    },
  );
  useLiveRefresh(["attention_changed", "agent_report_deleted"], query.refetch);
  const [adjusting, setAdjusting] = useState<Adjustment | null>(null);
  // Under the pointer, new items wait: a click meant for one row must not dismiss another.
  const [newestShown, setNewestShown] = useState(Infinity);

  const all = query.data?.pages.flatMap((page) => page.items);
  if (!all) return <PendingState query={query} rowClassName="h-16" />;
  const next = query.data?.pages.at(-1)?.next_cursor;
  const earlier = all.filter(({ cursor }) => Number(cursor) <= newestShown);
  const items = earlier.length > 0 ? earlier : all;
  const pauseNewItems = (): void => setNewestShown(Number(all[0]?.cursor ?? Infinity));

  return (
    <div className="relative" onMouseEnter={pauseNewItems} onMouseLeave={() => setNewestShown(Infinity)}>
      {items.length < all.length && (
        <Button
          size="sm"
          variant="primary"
          className="absolute -top-3.5 left-1/2 z-10 -translate-x-1/2"
          onClick={pauseNewItems}
        >
          Show {countOf(all.length - items.length, "new item")}
        </Button>
      )}
      <Card>
        {items.length === 0 ? (
          <Nothing {...filters} />
        ) : (
          <ul aria-label="Attention items" className="divide-y">
            {items.map((item) => (
              <ItemRow
                key={item.id}
                item={item}
                isSnoozed={filters.state === "snoozed"}
                onAdjust={setAdjusting}
              />
            ))}
          </ul>
        )}
      </Card>
      {next && !query.isFetching && <LoadMore key={next} className="mt-2" onNear={query.fetchNextPage} />}
      {adjusting && <ItemDialog {...adjusting} onClose={() => setAdjusting(null)} />}
    </div>
  );
}

function Nothing({ state, kind, agent_name }: Filters): ReactNode {
  if (kind || agent_name)
    return <EmptyState title="No item matches">Try another kind, or all agents.</EmptyState>;
  if (state === "snoozed")
    return (
      <EmptyState title="Nothing is snoozed">A snoozed item waits here until its time is up.</EmptyState>
    );
  if (state === "closed")
    return <EmptyState title="Nothing has closed lately">Closed items stay here for two weeks.</EmptyState>;
  return (
    <EmptyState icon={Check} title="Nothing needs you">
      Late reports, warnings, empty tables and unusual numbers appear here by themselves. To watch a number
      more closely, open its trend and set a threshold.
    </EmptyState>
  );
}
