import type { ReactNode } from "react";
import { DAY } from "@/core/time";
import { useNow, useZone } from "@/ui/time/clock";
import { formatDate, formatLongDate } from "@/ui/time/format";

const NEAR_DAYS = ["Today", "Yesterday"];

export function DayHeading({ day }: { day: string }): ReactNode {
  const [now, zone] = [useNow(), useZone()];
  const today = formatDate(new Date(now).toISOString(), zone);
  // The server does not know which day it is for the reader.
  const near =
    zone === "local" &&
    NEAR_DAYS.find(
      (_, ago) => formatDate(new Date(Date.parse(day) + ago * DAY).toISOString(), "utc") === today,
    );
  return (
    <h2 className="flex gap-2 border-b bg-canvas px-4 py-1.5 text-xs font-medium text-muted sm:pl-8">
      {near && <span className="text-ink">{near} </span>}
      <time dateTime={day}>{formatLongDate(day, "utc")}</time>
    </h2>
  );
}
