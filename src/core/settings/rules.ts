import type { Rule } from "@/core/attention/rule";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { type NumberSetting, settingOf, type Settings, unitUnder } from "./settings";

// A limit is stored and checked against numbers as they were sent, so no setting can move it. Only its wording changes.

export function settingOfRule(settings: Settings, rule: Rule): NumberSetting | undefined {
  return settingOf(settings, rule, rule.row === undefined ? undefined : fieldOfBlock(rule.block ?? ""));
}

export function applyToRule(settings: Settings, rule: Rule): Rule {
  return { ...rule, unit: unitUnder(settingOfRule(settings, rule), rule.unit) };
}
