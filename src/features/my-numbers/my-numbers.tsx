"use client";

import { Monitor } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { MyNumber } from "@/core/my-numbers/schemas";
import { MINUTE } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { REPORT_EVENTS, useLiveRefresh } from "@/features/live/use-live-refresh";
import { Button } from "@/ui/button";
import { lazyDialog } from "@/ui/lazy-dialog";
import { readerZone } from "@/ui/time/reader-zone";
import { NumberCard } from "./number-card";

const WallDialog = lazyDialog(() => import("./wall-dialog").then((module) => module.WallDialog));

/** `initial` comes from the server, and has no sums. */
export function MyNumbers({ initial }: { initial?: { numbers: MyNumber[] } }): ReactNode {
  const { data, isPlaceholderData, refetch } = trpc.myNumbers.list.useQuery(
    { timezone: readerZone() },
    // No event marks midnight, or a number going stale.
    { placeholderData: initial, refetchInterval: MINUTE, staleTime: 0 },
  );
  const numbers = data?.numbers ?? [];
  useLiveRefresh([...REPORT_EVENTS, "attention_changed"], refetch, (notice) =>
    numbers.some(({ agent_name }) => agent_name === null || agent_name === notice.agent_name),
  );
  const [isWallOpen, setWallOpen] = useState(false);
  if (numbers.length === 0) return null;

  return (
    <section aria-label="My numbers" className="@container">
      <div className="mb-1.5 flex items-center justify-between">
        <h2 className="font-semibold">My numbers</h2>
        <Button size="sm" variant="ghost" className="-mr-2 print:hidden" onClick={() => setWallOpen(true)}>
          <Monitor /> Wall screen
        </Button>
      </div>
      {/* On a phone they scroll sideways, so that the catch-up stays on the first screen. */}
      <ul className="grid gap-3 @max-lg:-mx-4 @max-lg:auto-cols-[10.5rem] @max-lg:grid-flow-col @max-lg:overflow-x-auto @max-lg:px-4 @lg:grid-cols-[repeat(auto-fill,minmax(12rem,1fr))]">
        {numbers.map((number, position) => (
          <NumberCard
            key={number.id}
            number={number}
            position={position}
            isLast={position === numbers.length - 1}
            isLoading={isPlaceholderData && number.show !== "latest"}
          />
        ))}
      </ul>
      {isWallOpen && <WallDialog numbers={numbers} onClose={() => setWallOpen(false)} />}
    </section>
  );
}
