import { isJsonObject } from "@/core/json/value";
import { pairUp, unpairedAfter, unpairedBefore } from "@/core/rows/pairing";
import { isSameValue } from "@/core/rows/same-value";
import { clip } from "@/core/values/text";
import type { TimelineEvent } from "@/core/view/blocks";
import type { WholeBlockOf } from "@/core/view/view";
import type { TimelineChange } from "./changes";
import { briefPair, type Sampler } from "./sample";
import type { Finding } from "./summary";
import { textChange } from "./value-findings";
import { differenceOf, labelAt, moved, short, tally } from "./wording";

export function compareTimelines(
  before: TimelineEvent[],
  { id, title, events }: WholeBlockOf<"timeline">,
  sampler: Sampler,
  findings: Finding[],
): TimelineChange | null {
  const identity = ({ ts, label }: TimelineEvent): string => `${ts} ${label}`;
  const partners = pairUp(before.map(identity), events.map(identity));
  const added = unpairedAfter(partners);
  const changed = events.flatMap((event, index) => {
    const was = before[partners[index] ?? -1];
    return was && !isSameValue(was.detail, event.detail) ? [{ index, event, was: was.detail }] : [];
  });
  // Things with a state, such as incidents, are gone when they leave the list. A plain event has only aged out of it.
  const carriesOver = events.length === 0 || added.length < events.length;
  const removed = unpairedBefore(partners, before.length)
    .flatMap((index) => before[index] ?? [])
    .filter((event) => carriesOver && hasState(event));
  if (added.length + changed.length + removed.length === 0) return null;

  const isCounted = added.length + removed.length > 0;
  const counts = tally(
    { new: added.length, gone: removed.length, changed: changed.length },
    title ?? "events",
  );
  if (isCounted)
    findings.push({
      change: { kind: removed.length > 0 ? "membership" : "arrivals" },
      say: () => counts.join(", "),
    });
  for (const { index, event, was } of changed) {
    const difference = differenceOf(was, event.detail);
    const what = (): string =>
      `${labelAt("", difference.path)} ${moved(difference.before, difference.after)}`;
    findings.push({
      change: textChange("", difference),
      say: () => `${short(event.label)}: ${what().trim()}`,
      row: { table: id, index, isCounted, count: 1 },
      keepsCase: true,
    });
  }

  const named = ({ detail, ...event }: TimelineEvent): Omit<TimelineEvent, "detail"> => ({
    ...event,
    label: clip(event.label, 300),
  });
  return {
    block: id,
    title,
    added: added.length,
    removed: removed.length,
    changed: changed.length,
    added_events: sampler.take(
      added.flatMap((index) => events[index] ?? []),
      named,
    ),
    removed_events: sampler.take(removed, named),
    changed_events: sampler.take(changed, ({ event, was }) => ({
      ...named(event),
      ...briefPair(was, event.detail),
    })),
    added_ranges: sampler.ranges(added),
  };
}

function hasState({ detail }: TimelineEvent): boolean {
  return isJsonObject(detail) && Object.keys(detail).some((key) => /^(?:status|state|stage)$/i.test(key));
}
