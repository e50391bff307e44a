import { type Metric, pairMetrics } from "@/core/fields/metric";
import type { IncomingReport, MonitoredSeries } from "@/core/series/state";
import { trackMetrics } from "@/core/series/track-metrics";
import { trackTables } from "@/core/series/track-tables";
import { lostWarning } from "@/core/series/warnings";
import type { AttentionKind } from "./kinds";
import type { OpenItems } from "./open-items";
import { crossing, inUnitOf, type Rule } from "./rule";
import * as say from "./sentences";

/** A report being judged: its id, where it lies in its series, and whether what it opens must wait. */
interface CheckContext {
  series: MonitoredSeries;
  items: OpenItems;
  id: string;
  at: number;
  hold: boolean;
}

const OPEN_INCIDENTS = 10;

export function checkStatus(
  { series, items, id, at, hold }: CheckContext,
  { status, title }: IncomingReport,
): void {
  const flagged = items.about("flagged");
  if (status === "ok") {
    for (const entry of flagged) if (entry.at <= at) items.close(entry);
    return;
  }

  const [oldest, last] = [flagged[0], flagged.at(-1)];
  const hasRhythm = series.state.rhythm.every !== null || series.state.due !== null;
  if (last?.severity === "warning" && status === "error") items.close(last, "replaced");
  // With a rhythm, this is the same trouble seen again; without one, it is another incident.
  else if (last && hasRhythm) return;
  else if (oldest && flagged.length >= OPEN_INCIDENTS) items.close(oldest, "replaced");

  const message = say.flaggedSentence(series, status, title);
  items.open("flagged", at, { kind: "flagged", severity: status, message, report_id: id }, hold);
}

/** Judges the numbers and tables of the series' newest report, and returns the metrics that it tracks. */
export function checkContent(check: CheckContext, report: IncomingReport, warnings: string[]): Metric[] {
  const { series, items } = check;
  const { state } = series;
  const { at, period, schema_version: version } = report;
  const before = state.newest;
  state.turn++;
  state.newest = { at, period, version };

  const corrects = period !== null && period === before?.period;
  const metrics = trackMetrics(state, report.metrics, { at, previousAt: before?.at ?? at, corrects });
  const tables = trackTables(state, report.tables);

  for (const rule of series.rules) checkRule(check, rule, report.metrics);

  const [odd] = metrics.unusual;
  if (!odd) items.closeAll("unusual");
  else if (!items.has("unusual")) {
    open(
      check,
      "unusual",
      "unusual",
      say.unusualSentence(series, odd.metric, odd.usual, metrics.unusual.length - 1),
    );
  }

  for (const table of report.tables) if (table.rows > 0) items.closeAll(`table:${table.id}`);
  for (const id of tables.forgotten) items.closeAll(`table:${id}`, "dismissed");
  for (const { table, rowsBefore } of tables.emptied) {
    const cause = `table:${table.id}`;
    if (!items.has(cause)) open(check, cause, "empty", say.emptySentence(series, table.title, rowsBefore));
  }

  if (before && version <= before.version) {
    if (metrics.lost.length > 0) warnings.push(lostWarning("metric", metrics.lost));
    if (tables.lostColumns.length > 0) warnings.push(lostWarning("column", tables.lostColumns));
  }
  return metrics.tracked;
}

export function checkRule(check: CheckContext, rule: Rule, metrics: Metric[]): void {
  const [metric] = pairMetrics([rule], metrics);
  const limits = metric && inUnitOf(metric, rule);
  if (!limits) return;
  const cause = `rule:${rule.id}`;
  const [entry] = check.items.about(cause);
  const crossed = crossing(limits, metric.value);
  if (!entry) {
    if (crossed) open(check, cause, "threshold", say.thresholdSentence(check.series, metric, crossed));
  } else if (!crossed && (entry.easing || entry.held)) check.items.close(entry);
  else entry.easing = !crossed;
}

function open(
  { items, id, at, hold }: CheckContext,
  cause: string,
  kind: AttentionKind,
  message: string,
): void {
  items.open(cause, at, { kind, severity: "warning", message, report_id: id }, hold);
}
