import type { Arrival, WatchedSeries } from "@/core/series/memory";
import { trackMetrics } from "@/core/series/track-metrics";
import { trackTables } from "@/core/series/track-tables";
import { lostWarning } from "@/core/series/warnings";
import type { Metric } from "@/core/view/view";
import type { AttentionKind } from "./kinds";
import type { Ledger } from "./ledger";
import { crossing, inUnitOf, type Rule } from "./rule";
import * as say from "./sentences";

/** A report being judged: its id, where it lies in its series, and whether what it opens must wait. */
interface Occasion {
  series: WatchedSeries;
  ledger: Ledger;
  id: string;
  at: number;
  hold: boolean;
}

const OPEN_INCIDENTS = 10;

export function judgeStatus({ series, ledger, id, at, hold }: Occasion, { status, title }: Arrival): void {
  const flagged = ledger.about("flagged");
  if (status === "ok") {
    for (const entry of flagged) if (entry.at <= at) ledger.close(entry);
    return;
  }

  const [oldest, last] = [flagged[0], flagged.at(-1)];
  const hasRhythm = series.memory.rhythm.every !== null || series.memory.due !== null;
  if (last?.severity === "warning" && status === "error") ledger.close(last, "replaced");
  // With a rhythm, this is the same trouble seen again; without one, it is another incident.
  else if (last && hasRhythm) return;
  else if (oldest && flagged.length >= OPEN_INCIDENTS) ledger.close(oldest, "replaced");

  const message = say.flaggedSentence(series, status, title);
  ledger.open("flagged", at, { kind: "flagged", severity: status, message, report_id: id }, hold);
}

/** Judges the numbers and tables of the series' newest report, and returns the metrics that it tracks. */
export function judgeContent(occasion: Occasion, report: Arrival, warnings: string[]): Metric[] {
  const { series, ledger } = occasion;
  const { memory } = series;
  const { at, period, schema_version: version } = report;
  const before = memory.newest;
  memory.turn++;
  memory.newest = { at, period, version };

  const corrects = period !== null && period === before?.period;
  const metrics = trackMetrics(memory, report.metrics, { at, previousAt: before?.at ?? at, corrects });
  const tables = trackTables(memory, report.tables);

  for (const rule of series.rules) judgeRule(occasion, rule, report.metrics);

  const [odd] = metrics.unusual;
  if (!odd) ledger.closeAll("unusual");
  else if (!ledger.has("unusual")) {
    open(
      occasion,
      "unusual",
      "unusual",
      say.unusualSentence(series, odd.metric, odd.usual, metrics.unusual.length - 1),
    );
  }

  for (const table of report.tables) if (table.rows > 0) ledger.closeAll(`table:${table.id}`);
  for (const id of tables.forgotten) ledger.closeAll(`table:${id}`, "dismissed");
  for (const { table, rowsBefore } of tables.emptied) {
    const cause = `table:${table.id}`;
    if (!ledger.has(cause))
      open(occasion, cause, "empty", say.emptySentence(series, table.title, rowsBefore));
  }

  const lost = metrics.lost.filter((label) => !memory.emptyLists?.includes(label));
  const emptyLists = report.tables.filter((table) => table.rows === 0).map((table) => table.title ?? "Rows");
  memory.emptyLists = emptyLists.length > 0 ? emptyLists : undefined;
  if (before && version <= before.version) {
    if (lost.length > 0) warnings.push(lostWarning("metric", lost));
    if (tables.lostColumns.length > 0) warnings.push(lostWarning("column", tables.lostColumns));
  }
  return metrics.tracked;
}

export function judgeRule(occasion: Occasion, rule: Rule, metrics: Metric[]): void {
  const metric = metrics.find((each) => each.label === rule.metric);
  const limits = metric && inUnitOf(metric, rule);
  if (!limits) return;
  const cause = `rule:${rule.id}`;
  const [entry] = occasion.ledger.about(cause);
  const crossed = crossing(limits, metric.value);
  if (!entry) {
    if (crossed) open(occasion, cause, "threshold", say.thresholdSentence(occasion.series, metric, crossed));
  } else if (!crossed && (entry.easing || entry.held)) occasion.ledger.close(entry);
  else entry.easing = !crossed;
}

function open({ ledger, id, at, hold }: Occasion, cause: string, kind: AttentionKind, message: string): void {
  ledger.open(cause, at, { kind, severity: "warning", message, report_id: id }, hold);
}
