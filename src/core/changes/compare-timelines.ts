import { isJsonObject, type Json } from "@/core/json/value";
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

const OPEN =
  /^(?:open|new|active|ongoing|firing|triggered|acknowledged|investigating|identified|monitoring|pending|running|in.progress)$/i;

export function compareTimelines(
  before: TimelineEvent[],
  { id, title, events }: WholeBlockOf<"timeline">,
  sampler: Sampler,
  findings: Finding[],
): TimelineChange | null {
  const identity = ({ ts, label }: TimelineEvent): string => `${ts} ${label}`;
  // A thing with a state may be dated by its last update, so its label alone finds it again.
  const lasting = (event: TimelineEvent): string => (hasState(event) ? event.label : identity(event));
  const exact = pairUp(before.map(identity), events.map(identity));
  const partners = pairUp(before.map(lasting), events.map(lasting), exact).map((partner, index) =>
    exact[index] !== undefined || hasMovedOn(before[partner ?? -1], events[index]) ? partner : undefined,
  );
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

function stateOf({ detail }: TimelineEvent): Json | undefined {
  const fields = isJsonObject(detail) ? Object.entries(detail) : [];
  return fields.find(([key]) => /^(?:status|state|stage)$/i.test(key))?.[1];
}

const hasState = (event: TimelineEvent): boolean => stateOf(event) !== undefined;

/** Only a thing that was still open can have moved on. After one that had ended, the same label is a new event. */
function hasMovedOn(before: TimelineEvent | undefined, after: TimelineEvent | undefined): boolean {
  const [was, is] = [before && stateOf(before), after && stateOf(after)];
  return typeof was === "string" && OPEN.test(was) && !isSameValue(was, is ?? null);
}
