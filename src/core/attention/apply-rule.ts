import { pairMetrics } from "@/core/fields/metric";
import { findRow } from "@/core/rows/names";
import type { ReportContent, MonitoredSeries, SeriesState } from "@/core/series/state";
import { findTable, readRows } from "@/core/series/table-rows";
import { quantityIn } from "@/core/values/cell";
import { convert } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import { isBlank, textOf } from "@/core/values/text";
import { settingOfRule } from "@/core/settings/rules";
import { unitUnder } from "@/core/settings/settings";
import { ANY_ROW, type Crossing, type Rule, type Unreadable } from "./rule";

type Reading = Omit<Crossing, "side" | "limit">;

/** A rule is met only where both lists are empty. */
export interface RuleOutcome {
  /** The furthest outside first. */
  crossings: Crossing[];
  unreadable: Unreadable[];
}

/** Compares a report's numbers with a rule's limits. */
export function applyRule(
  rule: Rule,
  report: ReportContent,
  { state, settings }: MonitoredSeries,
): RuleOutcome {
  const setting = settingOfRule(settings, rule);
  const outcome: RuleOutcome = { crossings: [], unreadable: [] };
  const zero = {
    label: rule.metric,
    row: rule.row === ANY_ROW ? undefined : rule.row,
    value: 0,
    unit: rule.unit,
  };

  for (const found of rule.row === undefined ? [readMetric(rule, report)] : readCells(rule, report, state)) {
    const reading =
      "missing" in found && rule.missing_is_zero ? { ...zero, row: found.row ?? zero.row } : found;
    if (!("value" in reading)) {
      outcome.unreadable.push(reading);
      continue;
    }
    // A limit on bare numbers is in the unit that the owner gave them, once they come in another.
    const unit =
      rule.unit ?? (unitUnder(setting, reading.unit) === reading.unit ? unitUnder(setting, null) : null);
    if (convert(1, unit, reading.unit) === null)
      outcome.unreadable.push({ row: reading.row, sent: formatNumber(reading.value, reading.unit) });
    else outcome.crossings.push(...crossingOf({ ...rule, unit }, reading));
  }
  const excess = ({ value, limit, unit }: Crossing): number =>
    convert(Math.abs(value - limit), unit, rule.unit) ?? 0;
  outcome.crossings.sort((a, b) => excess(b) - excess(a));
  for (const crossing of outcome.crossings) crossing.unit = unitUnder(setting, crossing.unit);
  return outcome;
}

function crossingOf(rule: Rule, reading: Reading): Crossing[] {
  return (["above", "below"] as const).flatMap((side) => {
    const limit = rule[side] === null ? null : convert(rule[side], rule.unit, reading.unit);
    const isOutside = limit !== null && (side === "above" ? reading.value > limit : reading.value < limit);
    return isOutside ? { ...reading, side, limit } : [];
  });
}

function readMetric(rule: Rule, { metrics }: ReportContent): Reading | Unreadable {
  const [metric] = pairMetrics([rule], metrics);
  return metric ? { label: metric.label, value: metric.value, unit: metric.unit } : { missing: "number" };
}

function readCells(rule: Rule, { tables }: ReportContent, state: SeriesState): (Reading | Unreadable)[] {
  const outline = findTable(tables, rule.block ?? "");
  if (!outline) return [{ missing: "table" }];
  if (outline.rows === 0) return rule.row === ANY_ROW ? [] : [{ missing: "row" }];

  const { rows, names, measures } = readRows(outline, state);
  const [measure] = pairMetrics([rule], measures);
  if (!measure) return [{ missing: "number" }];

  const read = (at: number): Reading | Unreadable => {
    const [cell = null, row] = [rows[at]?.[measure.index], names[at]];
    const quantity = quantityIn(measure.column, cell, rows[at]);
    if (quantity) return { label: measure.label, row, value: quantity.value, unit: quantity.unit };
    return isBlank(cell) ? { row, missing: "number" } : { row, sent: textOf(cell) };
  };
  if (rule.row !== ANY_ROW) {
    const at = findRow(names, rule.row ?? "");
    return [at < 0 ? { missing: "row" } : read(at)];
  }
  return rows.map((_, at) => read(at));
}
