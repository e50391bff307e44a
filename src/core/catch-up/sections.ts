import type { Item } from "@/core/attention/item";
import type { Source } from "@/core/attention/sentences";
import { describeDuration } from "@/core/series/describe-schedule";
import { MINUTE } from "@/core/time";
import { formatNumber } from "@/core/values/format";
import type { CatchUp, CatchUpEntry } from "./catch-up";

// How a catch-up is laid out and worded, alike on the page, in the tool, in mail and in chat.

/** A cause that came and went more often than this is told once, with a count. */
export const ITEMS_A_CAUSE = 3;

/** A closed item or, for a cause that kept returning, the gravest and newest of its `times` items. */
export interface Incident {
  item: Item;
  times: number;
}

interface Sections {
  open: Item[];
  incidents: Incident[];
  moved: CatchUpEntry[];
  /** Muted series are among these. */
  routine: CatchUpEntry[];
}

type Lists = Pick<CatchUp, "open" | "closed" | "series">;

export function sectionsOf({ open, closed, series }: Lists): Sections {
  const incidents = new Map<string, Incident>();
  for (const item of closed) {
    const repeats = item.times > ITEMS_A_CAUSE;
    const key = repeats ? [item.series_id, item.kind, item.rule_id].join(" ") : item.id;
    if (!incidents.has(key)) incidents.set(key, { item, times: repeats ? item.times : 1 });
  }
  return {
    open,
    incidents: [...incidents.values()],
    moved: series.filter((entry) => !isFolded(entry)),
    routine: series.filter(isFolded),
  };
}

/** How many closed items these incidents do not stand for. */
export function closedBeyond({ closed_count }: Pick<CatchUp, "closed_count">, incidents: Incident[]): number {
  return incidents.reduce((left, { times }) => left - times, closed_count);
}

export const isFolded = ({ routine, muted }: CatchUpEntry): boolean => routine || muted;

/** Whether there is nothing to tell. What a person has muted is nothing to them. */
export function isEmpty({ open, closed, series }: Lists): boolean {
  return open.length === 0 && closed.length === 0 && series.every(({ muted }) => muted);
}

/** "uptime · ops.health (eu-west)" */
export function seriesName({ agent_name, report_type, subject }: Source): string {
  return `${agent_name} · ${report_type}${subject ? ` (${subject})` : ""}`;
}

/** "1,440 reports, all OK" */
export function tallyOf({
  report_count,
  flagged_count,
}: Pick<CatchUpEntry, "report_count" | "flagged_count">): string {
  if (report_count === 1) return `1 report, ${flagged_count > 0 ? "flagged" : "OK"}`;
  const flagged = flagged_count === report_count ? "all" : formatNumber(flagged_count);
  return `${formatNumber(report_count)} reports, ${flagged_count > 0 ? `${flagged} flagged` : "all OK"}`;
}

/** "Recovered after 12 minutes", or "3 times; recovered after 2 minutes". */
export function outcomeOf({ item, times }: Incident): string {
  const lasted = Date.parse(item.closed_at ?? item.opened_at) - Date.parse(item.opened_at);
  const ending =
    item.resolution === "recovered"
      ? `recovered ${lasted < MINUTE ? "within a minute" : `after ${describeDuration(lasted)}`}`
      : item.dismissed_by
        ? `dismissed by ${item.dismissed_by}`
        : (item.resolution ?? "closed");
  return times > 1 ? `${formatNumber(times)} times; ${ending}` : ending.replace(/^./, (a) => a.toUpperCase());
}
