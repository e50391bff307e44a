import type { ReactNode } from "react";
import { readerZone } from "@/ui/time/reader-zone";
import { type RollUp, useInterval } from "./interval";
import { useSpan } from "./span";

/** What every trend on a page is asked with. */
export interface TrendView extends RollUp {
  since: string | undefined;
  timezone: string;
}

/** The span and the roll-up that the reader has chosen, in the reader's time zone. */
export function useTrendView(): { view: TrendView; controls: ReactNode } {
  const span = useSpan();
  const interval = useInterval();
  return {
    view: { since: span.since, ...interval.rollUp, timezone: readerZone() },
    controls: (
      <div className="flex flex-wrap items-center gap-2">
        {span.control}
        {interval.control}
      </div>
    ),
  };
}
