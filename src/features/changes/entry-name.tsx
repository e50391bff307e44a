import type { ReactNode } from "react";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, formatDay, type Zone } from "@/ui/time/format";
import { Period } from "@/ui/time/period";
import type { SeriesPosition } from "./use-series";

export type Entry = NonNullable<SeriesPosition["previous"]>;

const dayAndTime = (at: string, zone: Zone): string => `${formatDay(at, zone)}, ${formatClock(at, zone)}`;

/** Names a report by its period, or by when it was filed. */
export function EntryName({ entry, inSentence }: { entry: Entry; inSentence?: boolean }): ReactNode {
  if (entry.period_start ?? entry.period_end)
    return <Period start={entry.period_start} end={entry.period_end} inSentence={inSentence} />;
  return <DateTime at={entry.created_at} format={dayAndTime} />;
}
