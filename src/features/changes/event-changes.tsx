import type { ReactNode } from "react";
import type { TimelineChange } from "@/core/changes/changes";
import { differenceOf, labelAt, moved } from "@/core/changes/wording";
import { timeOf } from "@/features/blocks/values/wording";
import { Badge } from "@/ui/badge";
import { DateTime } from "@/ui/time/date-time";
import { Part, Rest } from "./part";

export function EventChanges({ timeline }: { timeline: TimelineChange }): ReactNode {
  const events = [
    ...timeline.added_events.map((event) => ({ event, kind: "New", note: "" })),
    ...timeline.changed_events.map((event) => {
      const { path, before, after } = differenceOf(event.before, event.after);
      return { event, kind: "Changed", note: `${labelAt("", path)} ${moved(before, after)}` };
    }),
    ...timeline.removed_events.map((event) => ({ event, kind: "Gone", note: "" })),
  ];
  return (
    <Part title={timeline.title ?? "Events"}>
      <ul className="space-y-1">
        {events.map(({ event, kind, note }, index) => {
          const at = timeOf(event);
          return (
            <li key={index} className="flex flex-wrap items-baseline gap-x-3 wrap-anywhere">
              <Badge tone={kind === "New" ? "accent" : "neutral"}>{kind}</Badge>
              {at && <DateTime at={at} className="text-faint tabular-nums" />}
              {event.label}
              {note && <span className="text-muted">{note}</span>}
            </li>
          );
        })}
      </ul>
      <Rest count={timeline.added + timeline.changed + timeline.removed - events.length} noun="event" />
    </Part>
  );
}
