import type { MonitoredSeries, ReportNumbers } from "@/core/series/state";
import { settingOfRule } from "@/core/settings/rules";
import { unitUnder } from "@/core/settings/settings";
import { convert } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import { readTarget } from "./read-target";
import { ANY_ROW, type Crossing, type Reading, type Rule, type Unreadable } from "./rule";

/** A sender's own arithmetic errs by about this share: 0.1 + 0.2 is not above a limit of 0.3. */
const ROUNDING_ERROR = 4 * Number.EPSILON;

/** A rule is met only where both lists are empty. */
export interface RuleOutcome {
  /** The furthest outside first. */
  crossings: Crossing[];
  unreadable: Unreadable[];
}

/** Compares a report's numbers with a rule's limits. */
export function applyRule(
  rule: Rule,
  report: ReportNumbers,
  { state, settings }: MonitoredSeries,
): RuleOutcome {
  const setting = settingOfRule(settings, rule);
  const outcome: RuleOutcome = { crossings: [], unreadable: [] };
  const zero: Reading = {
    label: rule.metric,
    row: rule.row === ANY_ROW ? undefined : rule.row,
    value: 0,
    unit: rule.unit,
  };

  for (const found of readTarget(rule, report, state)) {
    const reading =
      "missing" in found && rule.missing_is_zero ? { ...zero, row: found.row ?? zero.row } : found;
    if (!("value" in reading)) {
      outcome.unreadable.push(reading);
      continue;
    }
    // A limit on bare numbers is in the unit that the owner gave them, once they come in another.
    const unit =
      rule.unit ?? (unitUnder(setting, reading.unit) === reading.unit ? unitUnder(setting, null) : null);
    const value = convert(reading.value, reading.unit, unit);
    if (value === null) {
      outcome.unreadable.push({
        row: reading.row,
        sent: reading.text ?? formatNumber(reading.value, reading.unit),
      });
      continue;
    }
    for (const side of ["above", "below"] as const) {
      const limit = rule[side];
      if (limit === null) continue;
      const excess = side === "above" ? value - limit : limit - value;
      if (excess <= Math.abs(limit) * ROUNDING_ERROR) continue;
      const [sentUnit, limitUnit] = [
        unitUnder(setting, reading.unit),
        unitUnder(setting, unit ?? reading.unit),
      ];
      outcome.crossings.push({ ...reading, unit: sentUnit, side, limit, limitUnit, excess });
    }
  }
  outcome.crossings.sort((a, b) => b.excess - a.excess);
  return outcome;
}
