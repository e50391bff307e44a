import { hashOf } from "@/core/rows/hash";
import type { IncomingReport, MonitoredSeries, ReportContent } from "@/core/series/state";
import { trackMetrics } from "@/core/series/track-metrics";
import { trackRows } from "@/core/series/track-rows";
import { trackTables } from "@/core/series/track-tables";
import { lostWarning } from "@/core/series/warnings";
import { applyToNumbers } from "@/core/settings/apply";
import type { ItemContent } from "./item";
import { type Cause, DETAILS_KEPT, type FindingSource, type OpenItems } from "./open-items";
import type { Rule } from "./rule";
import * as say from "./sentences";
import { flaggedFinding, troubleOf } from "./trouble";
import { hasAny, verdictOf } from "./verdict";

/** A report that is being checked, and its series. */
export interface CheckContext extends FindingSource {
  series: MonitoredSeries;
  items: OpenItems;
  report: ReportContent;
  /** False for a report that is checked a second time. Its good news is old, and closes nothing. */
  mayResolve: boolean;
}

export function checkStatus(check: CheckContext): void {
  const { status, title, asks } = check.report;
  const { state } = check.series;
  if (status === "ok") {
    if (check.isCurrent) state.okTitle = troubleOf(title);
    return resolve(check, "flagged");
  }
  // The question already asks for a person. A second item would be called resolved by the next report, unanswered.
  if (asks && status === "warning") return;
  const finding = flaggedFinding(check.report, state.okTitle);
  const message = say.messageOf(check.series, finding, status);
  raise(check, "flagged", [troubleOf(finding)], { kind: "flagged", severity: status, message });
}

export function checkRule(check: CheckContext, rule: Rule): void {
  const { crossed, crossings, unchecked, uncheckedReasons, isKnown } = verdictOf(
    rule,
    check.report,
    check.series,
  );
  const raiseLimit = (
    cause: Cause,
    details: Float64Array,
    finding: string,
    state: ItemContent["limit_state"],
  ): void =>
    raise(check, cause, [...details.subarray(0, DETAILS_KEPT)], {
      kind: "threshold",
      message: say.messageOf(check.series, finding),
      rule_id: rule.id,
      limit_state: state,
    });

  if (unchecked !== null) raiseLimit(`unchecked:${rule.id}`, uncheckedReasons, unchecked, "unchecked");
  else resolve(check, `unchecked:${rule.id}`);

  if (isKnown && check.mayResolve) check.items.resolveGradually(`rule:${rule.id}`, crossings, check);
  if (!isKnown) check.items.markUnconfirmed(`rule:${rule.id}`, check);
  if (crossed !== null) raiseLimit(`rule:${rule.id}`, crossings, crossed, "crossed");
}

/** Compares the current report with what is usual for its series, and learns from it. Returns warnings for its sender. */
export function checkAgainstHistory(check: CheckContext, report: IncomingReport): string[] {
  const { series, items } = check;
  const { state } = series;
  const { at, period, schema_version: version } = report;
  const before = state.current;
  state.reportNumber++;
  state.current = { at, period, version };

  const step = { at, previousAt: before?.at ?? at, corrects: period !== null && period === before?.period };
  const metrics = trackMetrics(state, report.metrics, step);
  const tables = trackTables(state, report.tables);
  // The numbers of records that are kept by key are both metrics and rows.
  const rows = trackRows(series, report.tables, step).filter(
    (cell) =>
      !metrics.unusual.some(({ value, usual }) => value === cell.value && usual.high === cell.usual.high),
  );

  const unusual = [...applyToNumbers(series.settings, metrics.unusual), ...rows];
  if (hasAny(unusual)) {
    const details = unusual.map(({ field }) => hashOf(field));
    raise(check, "unusual", details, {
      kind: "unusual",
      message: say.messageOf(series, say.unusual(unusual)),
    });
  } else resolve(check, "unusual");

  for (const table of report.tables) if (table.rows > 0) resolve(check, `table:${table.id}`);
  for (const id of tables.forgotten) items.closeAll(`table:${id}`, "dismissed");
  for (const { table, rowsBefore } of tables.emptied) {
    const message = say.messageOf(series, say.empty(table.title, rowsBefore));
    raise(check, `table:${table.id}`, [], { kind: "empty", message });
  }

  if (!before || version > before.version) return [];
  return [
    ...(metrics.lost.length > 0 ? [lostWarning("metric", metrics.lost)] : []),
    ...(tables.lostColumns.length > 0 ? [lostWarning("column", tables.lostColumns)] : []),
  ];
}

type Content = Pick<ItemContent, "kind" | "message"> & Partial<ItemContent>;

function raise(check: CheckContext, cause: Cause, details: number[], content: Content): void {
  check.items.raise(
    { cause, details, content: { severity: "warning", report_id: check.report.id, ...content } },
    check,
  );
}

function resolve(check: CheckContext, cause: Cause): void {
  if (check.mayResolve) check.items.resolve(cause, check);
}
