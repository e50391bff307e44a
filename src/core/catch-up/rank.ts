import { notabilityOf } from "@/core/changes/notability";
import { type Metric, pairMetrics, valueIn } from "@/core/fields/metric";
import type { Status } from "@/core/report/vocabulary";
import { HOUR } from "@/core/time";
import type { Preview } from "@/core/view/preview-schema";

/** How notable a report is that has nothing to be compared with. */
export const UNCOMPARED = notabilityOf({ kind: "value" });

/** About two of a number's usual moves. */
const NOTABLE = 0.3;
/** Only a number that has made less than half of its usual move is below this. */
const SLIGHT = notabilityOf({ kind: "rewrite" });
/** A series that reports this much is read as a whole. A daily brief is news each time, however little it differs. */
const FREQUENT = { reports: 4, gap: 12 * HOUR };

/** One that has lately filed this often is frequent however short the span is. */
export const HOURLY = { reports: 12, within: 12 * HOUR };

const SEVERITY: Record<Status, number> = { ok: 0, warning: 1, error: 2 };

/** What a series did in a span. */
export interface Activity {
  status: Status;
  muted: boolean;
  report_count: number;
  flagged_count: number;
  notability: number;
  /** The time between the two reports that were compared. */
  elapsed: number;
  isHourly: boolean;
}

export function isFrequent({ report_count, elapsed, isHourly }: Activity): boolean {
  return isHourly || (report_count >= FREQUENT.reports && elapsed / report_count < FREQUENT.gap);
}

export function isRoutine(activity: Activity): boolean {
  return activity.status === "ok" && activity.notability < (isFrequent(activity) ? NOTABLE : SLIGHT);
}

/** A whole number, higher for what should be read sooner: errors, warnings, news, the routine, and last the muted. */
export function rankOf(activity: Activity): number {
  const { status, muted, flagged_count, notability } = activity;
  const tier = muted ? 0 : isRoutine(activity) ? (flagged_count > 0 ? 2 : 1) : 3 + SEVERITY[status];
  return tier * 1000 + Math.round(notability * 999);
}

/** What is stored of a report beside its payload. */
export interface Outline {
  metrics: Metric[];
  preview: Preview;
}

/** How notable a change looks without the payloads. It only decides which series are compared first. */
export function estimateNotability(before: Outline, after: Outline): number {
  const later = pairMetrics(before.metrics, after.metrics);
  const moves = before.metrics.map((was, at) => {
    const now = later[at] ? valueIn(was.unit, later[at]) : null;
    if (now === null || now === was.value) return 0;
    if (was.kind === "length") return notabilityOf({ kind: "arrivals" });
    return notabilityOf({
      kind: "number",
      name: was.label,
      unit: was.unit,
      before: was.value,
      after: now,
      earlier: [],
    });
  });
  const isReworded = wordsOf(before.preview) !== wordsOf(after.preview);
  return Math.max(isReworded ? UNCOMPARED : 0, ...moves);
}

/** A preview without its digits, since its numbers are compared as metrics. */
const wordsOf = (preview: Preview): string => JSON.stringify(preview).replace(/[\d.]+/g, "");
