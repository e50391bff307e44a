import type { Verdict } from "@/core/attention/rule";
import { sizeOfTables } from "@/core/series/outline";
import type { MonitoredSeries, ReportNumbers } from "@/core/series/state";
import type { Platform } from "@/server/platform/platform";
import { runTask } from "@/server/services/workload/run";

/** Applies limits to a report's rows ahead of the write that needs the verdicts, which every other writer waits for. */
export async function judgeRows(
  platform: Platform,
  series: MonitoredSeries,
  { tables, texts }: ReportNumbers,
  { isNew = false } = {},
): Promise<Map<string, Verdict> | undefined> {
  const rules = series.rules.filter((rule) => rule.row !== undefined);
  if (rules.length === 0) return undefined;
  const input = { rules, series, isNew, report: { tables, texts, metrics: [] } };
  const work = { pool: isNew ? "filing" : "reading", bytes: sizeOfTables(tables) * rules.length } as const;
  return runTask(platform, work, "verdictsAhead", input);
}
