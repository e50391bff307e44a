import { hashOf } from "@/core/rows/hash";
import { identityOf } from "@/core/rows/names";
import { rowKeysOf } from "@/core/rows/series-key";
import type { MonitoredSeries, ReportNumbers } from "@/core/series/state";
import { trackTables } from "@/core/series/track-tables";
import { applyToRule } from "@/core/settings/rules";
import { applyRule } from "./apply-rule";
import { ANY_ROW, type Rule, type Verdict } from "./rule";
import * as say from "./sentences";

/** What a rule finds in a report. A verdict from before the commit is used if the rule, settings and keys still match. */
export function verdictOf(rule: Rule, report: ReportNumbers, series: MonitoredSeries): Verdict {
  return report.verdicts?.get(basisOf(rule, series)) ?? judge(rule, report, series);
}

/** The verdicts that a report would get now, as a new one or as the current one. The series is changed, so pass a copy. */
export function verdictsAhead(input: {
  rules: Rule[];
  report: ReportNumbers;
  series: MonitoredSeries;
  isNew: boolean;
}): Map<string, Verdict> {
  const { rules, report, series, isNew } = input;
  if (isNew) {
    // The report itself may change which columns name its rows.
    series.state.reportNumber++;
    trackTables(series.state, report.tables);
  }
  // What is read of a table is remembered with its outline, and the keys may yet change.
  const copy = { ...report, tables: report.tables.map((table) => ({ ...table })) };
  return new Map(rules.map((rule) => [basisOf(rule, series), judge(rule, copy, series)]));
}

const basisOf = (rule: Rule, { settings, state }: MonitoredSeries): string =>
  JSON.stringify([rule, settings, [...rowKeysOf(state)]]);

function judge(stored: Rule, report: ReportNumbers, series: MonitoredSeries): Verdict {
  const { crossings, unreadable } = applyRule(stored, report, series);
  const rule = applyToRule(series.settings, stored);
  return {
    crossed: hasAny(crossings) ? say.crossed(rule, crossings) : null,
    crossings: distinct(crossings.map(({ side, row = "" }) => `${side} ${identityOf(row)}`)),
    unchecked: hasAny(unreadable) ? say.unchecked(rule, unreadable) : null,
    // Blank cells come and go from row to row, and are one cause. A whole column that goes is another.
    uncheckedReasons: distinct(unreadable.map((each) => `${"sent" in each} ${each.row !== undefined}`)),
    // A number that cannot be read has not come back inside. Among many rows, the others can still be read.
    isKnown: unreadable.every(({ row }) => row !== undefined && rule.row === ANY_ROW),
  };
}

const distinct = (details: string[]): Float64Array =>
  Float64Array.from(new Set(details.map((detail) => hashOf(detail)))).sort();

export const hasAny = <Value>(list: Value[]): list is [Value, ...Value[]] => list.length > 0;
