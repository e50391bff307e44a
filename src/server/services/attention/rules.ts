import { isDeepStrictEqual } from "node:util";
import { checkLimits, type Rule, RULES_PER_SERIES } from "@/core/attention/rule";
import { findTarget } from "@/core/attention/rule-target";
import type { JsonObject } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { MonitoredSeries, ReportContent } from "@/core/series/state";
import { applyToRule, settingOfRule } from "@/core/settings/rules";
import { convert } from "@/core/values/convert";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { preloadReport } from "@/server/services/series/current-report";
import { findManagedSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { upgradeSeries } from "@/server/services/series/upgrade";
import { updateSeries } from "./update-series";

type RuleOptions = Pick<Rule, "metric" | "block" | "row" | "missing_is_zero">;

export function addRule(
  ctx: Context,
  seriesId: string,
  sent: RuleOptions & Pick<Rule, "above" | "below">,
): Promise<Rule> {
  return writeRules(ctx, seriesId, async (tx, { row, series, current }) => {
    checkLimits(sent);
    const { above, below, missing_is_zero } = sent;
    const target = findTarget(sent, series.state, current?.tables ?? []);
    const rule = { id: randomId(), ...target, above, below, missing_is_zero };
    assertIsMeasure(series, rule);

    const same = series.rules.find((other) => isDeepStrictEqual(essentials(other), essentials(rule)));
    if (same) return applyToRule(series.settings, same);
    if (series.rules.length >= RULES_PER_SERIES)
      throw badRequest(`A series may have ${RULES_PER_SERIES} rules. Remove one first.`);

    await updateSeries(ctx, tx, [row], (monitor) => monitor.setRule(rule, current));
    await audit(ctx, tx, "series.add_rule", seriesId, describe(series, rule));
    return applyToRule(series.settings, rule);
  });
}

/** The limits stay as they are. Where the new number's unit cannot be converted, they are taken to be in that unit. */
export function updateRule(
  ctx: Context,
  seriesId: string,
  ruleId: string,
  sent: Partial<RuleOptions>,
): Promise<Rule> {
  return writeRules(ctx, seriesId, async (tx, { row, series, current }) => {
    const before = findRule(series, ruleId);
    const rule = { ...before, missing_is_zero: sent.missing_is_zero ?? before.missing_is_zero };
    if (sent.metric !== undefined) {
      const target = findTarget({ ...sent, metric: sent.metric }, series.state, current?.tables ?? []);
      const keepsUnit = before.unit !== null && convert(1, before.unit, target.unit) !== null;
      Object.assign(rule, target, keepsUnit && { unit: before.unit });
    } else if (sent.row !== undefined || sent.block !== undefined) {
      throw badRequest("row and block say where a number is. Add metric, to say which column.");
    }
    if (isDeepStrictEqual(essentials(rule), essentials(before))) return applyToRule(series.settings, before);
    assertIsMeasure(series, rule);

    await updateSeries(ctx, tx, [row], (monitor) => monitor.setRule(rule, current));
    await audit(ctx, tx, "series.update_rule", seriesId, describe(series, rule));
    return applyToRule(series.settings, rule);
  });
}

export async function removeRule(ctx: Context, seriesId: string, ruleId: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const row = await findManagedSeries(ctx, seriesId);
    const { series } = monitorOf(row);
    const rule = findRule(series, ruleId);
    await updateSeries(ctx, tx, [row], (monitor) => monitor.removeRule(ruleId));
    await audit(ctx, tx, "series.remove_rule", seriesId, describe(series, rule));
  });
  return DONE;
}

/** Runs a write that needs a series and its current report. */
async function writeRules(
  ctx: Context,
  seriesId: string,
  write: (
    tx: Transaction,
    loaded: { row: Series; series: MonitoredSeries; current: ReportContent | null },
  ) => Promise<Rule>,
): Promise<Rule> {
  const currentReportOf = await preloadReport(ctx, (await findManagedSeries(ctx, seriesId)).latest_seq);
  return ctx.db.write(async (tx) => {
    const row = await findManagedSeries(ctx, seriesId);
    await upgradeSeries(ctx, tx, [row]);
    return write(tx, { row, series: monitorOf(row).series, current: await currentReportOf(row) });
  });
}

function assertIsMeasure({ settings }: MonitoredSeries, rule: Rule): void {
  if (settingOfRule(settings, rule)?.isMeasure === false)
    throw badRequest(`${quote(rule.metric)} is set as no measure. Change the series' settings first.`);
}

function findRule({ rules }: MonitoredSeries, id: string): Rule {
  const rule = rules.find((each) => each.id === id);
  if (rule) return rule;
  throw new Refusal(
    "NOT_FOUND",
    `This series has no rule ${quote(id)}. Read its expectations to find an id.`,
  );
}

/** What makes two rules one. */
function essentials({ field, block, row, above, below, unit, missing_is_zero = false }: Rule): unknown[] {
  return [field, block, row, above, below, unit, missing_is_zero];
}

/** A rule as the audit log shows it to people. The log is kept for ever, so it leaves out a row's name. */
function describe({ agent_name }: MonitoredSeries, { id, metric, above, below, unit }: Rule): JsonObject {
  return { agent_name, id, metric, above, below, unit };
}
