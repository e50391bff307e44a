import { memo, type ReactNode } from "react";
import { isJsonObject, type Json } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import type { TimelineEvent } from "@/core/view/blocks";
import { InlineText } from "@/features/blocks/values/inline-text";
import { Value } from "@/features/blocks/values/value";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, isDateOnly } from "@/ui/time/format";

interface EventItemProps {
  event: TimelineEvent;
  /** Leaves room for a time, which other events have even if this one does not. */
  timeColumn: boolean;
  /** Whether another event of the same day follows. */
  continues: boolean;
  mark: ReactNode;
}

export const EventItem = memo(function EventItem({
  event,
  timeColumn,
  continues,
  mark,
}: EventItemProps): ReactNode {
  const time = event.ts && !isDateOnly(event.ts) && <DateTime at={event.ts} format={formatClock} />;
  return (
    <div className="flex gap-3">
      {(timeColumn || time) && (
        <span className="w-10 shrink-0 text-sm/5.5 text-faint tabular-nums">{time}</span>
      )}
      <span aria-hidden className="relative w-2 shrink-0">
        <span className="absolute top-[7px] size-2 rounded-full border-2 border-accent" />
        {continues && (
          <span className="absolute top-5 -bottom-0.5 left-[3.5px] border-l border-line-strong" />
        )}
      </span>
      <div className="min-w-0 flex-1 pb-3.5 wrap-anywhere">
        <p className="font-medium">
          <InlineText text={event.label} /> {mark}
        </p>
        {event.detail !== null && <Detail detail={event.detail} />}
      </div>
    </div>
  );
});

function Detail({ detail }: { detail: Json }): ReactNode {
  if (!isJsonObject(detail)) {
    return (
      <div className="mt-0.5 text-sm text-muted">
        <Value value={detail} />
      </div>
    );
  }
  return (
    <dl className="mt-0.5 flex flex-wrap gap-x-4 gap-y-0.5 text-sm">
      {Object.entries(detail).map(([key, value]) => (
        <div key={key} className="flex min-w-0 gap-1.5">
          <dt className="max-w-40 shrink-0 text-faint">{labelOf(key)}</dt>
          <dd className="min-w-0">
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
