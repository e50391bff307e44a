import type { Rhythm } from "@/core/series/rhythm";
import type { Schedule } from "@/core/series/schedule";
import { DAY, HOUR, MINUTE, SECOND, WEEK } from "@/core/time";
import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import type { Metric } from "@/core/fields/metric";
import type { Range } from "./outliers";
import type { AttentionKind } from "./kinds";
import type { Crossing } from "./rule";

export interface Source {
  agent_name: string;
  report_type: string;
  subject: string | null;
}

const MONTH = 30.44 * DAY;
const UNITS = [
  { name: "month", size: MONTH, each: "monthly" },
  { name: "week", size: WEEK, each: "weekly" },
  { name: "day", size: DAY, each: "daily" },
  { name: "hour", size: HOUR, each: "hourly" },
  { name: "minute", size: MINUTE, each: "every minute" },
  { name: "second", size: SECOND, each: "every second" },
];

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** In the largest unit that it holds twice, so that 90 minutes is not "1 hour". */
function duration(length: number): string {
  const { name = "second", size = SECOND } = UNITS.find((unit) => length >= 2 * unit.size) ?? {};
  return plural(Math.floor(length / size), name);
}

/** "hourly", "every 15 minutes". A learned gap is only roughly round, hence the tolerance. */
function frequency(every: number, tolerance = 0): string {
  for (const { name, size, each } of UNITS) {
    const count = Math.round(every / size);
    if (size === SECOND && tolerance > 0) break;
    if (count === 0 || Math.abs(every - count * size) > size * tolerance) continue;
    return count === 1 ? each : `every ${plural(count, name)}`;
  }
  return `every ${tolerance > 0 ? duration(every) : plural(every / SECOND, "second")}`;
}

/** What is expected of a series, to follow "it": "usually reports hourly". Null if nothing is. */
export function habit(schedule: Schedule, rhythm?: Rhythm): string | null {
  if (schedule.off) return null;
  if (schedule.every_seconds) return `should report ${frequency(schedule.every_seconds * SECOND)}`;
  if (schedule.cron) return `should report on the schedule ${schedule.cron} (${schedule.timezone})`;
  if (!rhythm?.every) return null;
  return `usually reports ${rhythm.uneven ? "at set times of the week" : frequency(rhythm.every, 0.12)}`;
}

function nameOf({ agent_name, report_type, subject }: Source): string {
  return `${report_type}${subject ? ` (${subject})` : ""} from ${agent_name}`;
}

export function lateSentence(source: Source, silence: number, expected: string | null): string {
  return `No ${nameOf(source)} for ${duration(silence)}${expected ? `; it ${expected}` : ""}.`;
}

export function flaggedSentence(source: Source, status: "warning" | "error", title: string): string {
  return `${nameOf(source)} reports ${status === "error" ? "an error" : "a warning"}: “${title}”`;
}

function reading(source: Source, { label, value, unit }: Metric): string {
  return `${clip(label, 120)} is ${formatNumber(value, unit)} in ${nameOf(source)}`;
}

export function thresholdSentence(source: Source, metric: Metric, { side, limit }: Crossing): string {
  return `${reading(source, metric)}, ${side} the limit of ${formatNumber(limit, metric.unit)}.`;
}

export function unusualSentence(source: Source, metric: Metric, usual: Range, others: number): string {
  const [low, high] = [usual.low, usual.high].map((end) =>
    formatNumber(Number(end.toPrecision(4)), metric.unit),
  );
  const more =
    others > 0 ? ` ${plural(others, "other number")} ${others === 1 ? "is" : "are"} unusual too.` : "";
  return `${reading(source, metric)}; it is usually ${low === high ? low : `${low} to ${high}`}.${more}`;
}

export function emptySentence(source: Source, title: string | null, rowsBefore: number): string {
  const table = title ? `“${clip(title, 120)}”` : "The table";
  return `${table} is empty in ${nameOf(source)}; it had ${formatNumber(rowsBefore)} ${rowsBefore === 1 ? "row" : "rows"}.`;
}

const TROUBLE: Record<AttentionKind, string> = {
  late: "was late",
  flagged: "reported a problem",
  threshold: "crossed a threshold",
  empty: "had an empty table",
  unusual: "had an unusual number",
};

/** Takes the place of a sentence that quoted a report, once that report is deleted. */
export function redactedSentence(source: Source, kind: AttentionKind): string {
  return `${nameOf(source)} ${TROUBLE[kind]}, in a report that has been deleted.`;
}
