import clsx from "clsx";
import { type ReactNode, useRef } from "react";
import type { BlockOf, TimelineEvent } from "@/core/view/blocks";
import { BlockSection } from "@/features/blocks/block-section";
import { ListEnd } from "@/features/blocks/paging/list-end";
import type { ListWindow } from "@/features/blocks/paging/list-window";
import { PagedList } from "@/features/blocks/paging/paged-list";
import { useFilter } from "@/features/blocks/paging/use-filter";
import { useBlockScope } from "@/features/blocks/scope";
import { shareOf, timeOf } from "@/features/blocks/values/wording";
import { Skeleton } from "@/ui/states";
import { useZone } from "@/ui/time/clock";
import { dayNumber, formatLongDate, isDateOnly, secondsOf, type Zone } from "@/ui/time/format";
import { EventItem } from "./event-item";

const USUAL_HEIGHT = 60;

interface TimelineBlockProps {
  block: BlockOf<"timeline">;
  /** How many events to draw, if not all. */
  limit?: number;
}

export function TimelineBlock({ block, limit }: TimelineBlockProps): ReactNode {
  const { annotations } = useBlockScope();
  const zone = useZone();
  const { search, field } = useFilter(block.id, block.event_count, "Filter events");
  const scroller = useRef<HTMLDivElement>(null);

  const dayOf = (event?: TimelineEvent): string | undefined => {
    const time = event && timeOf(event);
    return time === null ? "No date" : time && formatLongDate(time, zone);
  };
  const hasTimes = block.events.some(({ ts }) => ts && !isDateOnly(ts));
  const hasSeconds = block.events.some(({ ts }) => ts && secondsOf(ts) !== "");

  function draw(list: ListWindow<TimelineEvent>): ReactNode {
    const slots = inDayOrder(list.slots, zone);
    const dayAt = (position: number): string | undefined =>
      dayOf((slots[position - (slots[0]?.position ?? 0)]?.entry ?? list.at(position))?.item);
    return (
      <BlockSection
        title={block.title}
        count={shareOf(list.total, block.event_count, "event")}
        controls={field}
      >
        <div
          ref={scroller}
          {...(list.virtual && { role: "group", "aria-label": block.title ?? "Timeline", tabIndex: 0 })}
          className={clsx(
            list.virtual &&
              "max-h-[max(75vh,20rem)] overflow-y-auto rounded-lg border px-4 [overflow-anchor:none]",
          )}
        >
          <ol aria-busy={list.outdated} style={{ paddingTop: list.before, paddingBottom: list.after }}>
            {slots.slice(0, limit).map(({ position, entry }) => (
              <li key={position} ref={list.measure} data-index={position} className="break-inside-avoid">
                {entry && dayAt(position) !== dayAt(position - 1) && (
                  <p className="flex items-center gap-3 py-2.5 text-xs font-medium text-muted after:flex-1 after:border-t">
                    {dayAt(position)}
                  </p>
                )}
                {entry ? (
                  <EventItem
                    event={entry.item}
                    mark={annotations?.event?.(block, entry.index)}
                    timeColumn={hasTimes}
                    hasSeconds={hasSeconds}
                    continues={dayAt(position) === dayAt(position + 1)}
                  />
                ) : (
                  <div style={{ height: USUAL_HEIGHT }} className="py-2">
                    <Skeleton className="h-full" />
                  </div>
                )}
              </li>
            ))}
          </ol>
          {list.total === 0 && (
            <p className="py-8 text-center text-sm text-muted">
              {block.event_count === 0 ? "There are no events." : "No event matches the filter."}
            </p>
          )}
        </div>
        <ListEnd list={list} noun="event" />
      </BlockSection>
    );
  }

  return (
    <PagedList
      scroller={scroller}
      listing={{ block: block.id, search }}
      sent={{ rows: block.events, total: block.event_count }}
      height={USUAL_HEIGHT}
    >
      {draw}
    </PagedList>
  );
}

type Slots = ListWindow<TimelineEvent>["slots"];

/**
 * The server cannot know on which of the reader's days a time falls, so beside a date with no zone it may be a day
 * out. This moves it to its own day, and keeps the order within each day.
 */
function inDayOrder(slots: Slots, zone: Zone): Slots {
  const dayOf = (event: TimelineEvent): number => {
    const time = timeOf(event);
    return time === null ? -Number.MAX_VALUE : dayNumber(time, zone);
  };
  const entries = slots.flatMap(({ entry }) => entry ?? []).sort((a, b) => dayOf(b.item) - dayOf(a.item));
  return slots.map(({ position, entry }) => ({ position, entry: entry && entries.shift() }));
}
