import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { isJsonObject, type Json } from "@/core/json/value";
import { uncertainZone } from "@/core/values/date";
import type { TimelineEvent } from "@/core/view/blocks";
import { factOf } from "@/core/view/shapes/tiles";
import { FieldValue } from "@/features/blocks/values/field-value";
import { countMarkedUp, InlineText } from "@/features/blocks/values/inline-text";
import { SharedMarkup } from "@/features/blocks/values/markup-limit";
import { Value } from "@/features/blocks/values/value";
import { timeOf } from "@/features/blocks/values/wording";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, isDateOnly, secondsOf } from "@/ui/time/format";

interface EventItemProps {
  event: TimelineEvent;
  /** Leaves room for a time, which other events have even if this one does not. */
  timeColumn: boolean;
  /** Whether the timeline gives its times to the second. */
  hasSeconds: boolean;
  /** Whether another event of the same day follows. */
  continues: boolean;
  mark: ReactNode;
}

export const EventItem = memo(function EventItem({
  event,
  timeColumn,
  hasSeconds,
  continues,
  mark,
}: EventItemProps): ReactNode {
  const at = timeOf(event);
  const clock: typeof formatClock = (iso, zone) =>
    formatClock(iso, zone) + (hasSeconds ? secondsOf(iso) || ":00" : "");
  const time = at && !isDateOnly(at) && <DateTime at={at} format={clock} />;
  const zone = uncertainZone(event.written ?? null);
  return (
    <div className="flex gap-3">
      {(timeColumn || time) && (
        <span className={clsx("shrink-0 text-sm/5.5 text-faint tabular-nums", hasSeconds ? "w-15" : "w-10")}>
          {time}
          {zone && <span className="block text-xs">{zone}</span>}
        </span>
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
        {event.detail !== null && <Detail detail={event.detail} keysInLabel={event.in_label} />}
      </div>
    </div>
  );
});

function Detail({ detail, keysInLabel }: { detail: Json; keysInLabel?: string[] }): ReactNode {
  if (!isJsonObject(detail)) {
    return (
      <div className="mt-0.5 text-sm text-muted">
        <Value value={detail} />
      </div>
    );
  }
  const facts = Object.entries(detail).flatMap(([key, value]) =>
    keysInLabel?.includes(key) ? [] : factOf(key, value),
  );
  return (
    <dl className="mt-0.5 flex flex-wrap gap-x-4 gap-y-0.5 text-sm">
      <SharedMarkup among={countMarkedUp(facts.map(({ value }) => value))}>
        {facts.map(({ label, value, time }, index) => (
          <div key={index} className="flex min-w-0 gap-1.5">
            <dt className="max-w-40 shrink-0 text-faint">{label}</dt>
            <dd className="min-w-0">
              <FieldValue value={value} time={time} />
            </dd>
          </div>
        ))}
      </SharedMarkup>
    </dl>
  );
}
