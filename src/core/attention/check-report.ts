import { hashOf } from "@/core/rows/hash";
import { identityOf } from "@/core/rows/names";
import type { IncomingReport, MonitoredSeries, ReportContent } from "@/core/series/state";
import { trackMetrics } from "@/core/series/track-metrics";
import { trackRows } from "@/core/series/track-rows";
import { trackTables } from "@/core/series/track-tables";
import { lostWarning } from "@/core/series/warnings";
import { applyToNumbers } from "@/core/settings/apply";
import { applyToRule } from "@/core/settings/rules";
import { applyRule } from "./apply-rule";
import type { ItemContent } from "./item";
import type { Cause, FindingSource, OpenItems } from "./open-items";
import { ANY_ROW, type Rule } from "./rule";
import * as say from "./sentences";
import { flaggedFinding, troubleOf } from "./trouble";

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

export function checkRule(check: CheckContext, stored: Rule): void {
  const { crossings, unreadable } = applyRule(stored, check.report, check.series);
  const rule = applyToRule(check.series.settings, stored);
  const contentOf = (finding: string, limit_state: ItemContent["limit_state"]): Content => ({
    ...{ kind: "threshold", message: say.messageOf(check.series, finding) },
    ...{ rule_id: rule.id, limit_state },
  });

  if (hasAny(unreadable)) {
    // Blank cells come and go from row to row, and are one cause. A whole column that goes is another.
    const details = unreadable.map((each) => hashOf(`${"sent" in each} ${each.row !== undefined}`));
    raise(check, `unchecked:${rule.id}`, details, contentOf(say.unchecked(rule, unreadable), "unchecked"));
  } else resolve(check, `unchecked:${rule.id}`);

  const details = crossings.map(({ side, row = "" }) => hashOf(`${side} ${identityOf(row)}`));
  // A number that cannot be read has not come back inside. Among many rows, the others can still be read.
  const isKnown = unreadable.every(({ row }) => row !== undefined && rule.row === ANY_ROW);
  if (isKnown && check.mayResolve) check.items.resolveGradually(`rule:${rule.id}`, details, check);
  if (!isKnown) check.items.markUnconfirmed(`rule:${rule.id}`, check);
  if (hasAny(crossings))
    raise(check, `rule:${rule.id}`, details, contentOf(say.crossed(rule, crossings), "crossed"));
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

const hasAny = <Value>(list: Value[]): list is [Value, ...Value[]] => list.length > 0;

function raise(check: CheckContext, cause: Cause, details: number[], content: Content): void {
  check.items.raise(
    { cause, details, content: { severity: "warning", report_id: check.report.id, ...content } },
    check,
  );
}

function resolve(check: CheckContext, cause: Cause): void {
  if (check.mayResolve) check.items.resolve(cause, check);
}
