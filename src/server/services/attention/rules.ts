import { isDeepStrictEqual } from "node:util";
import { checkLimits, type Rule, RULES_PER_SERIES } from "@/core/attention/rule";
import type { RuleTarget } from "@/core/attention/rule-target";
import type { JsonObject } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { sizeOfTables } from "@/core/series/outline";
import type { MonitoredSeries } from "@/core/series/state";
import { applyToRule, settingOfRule } from "@/core/settings/rules";
import { convert } from "@/core/values/convert";
import { audit } from "@/server/access/audit";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { loadCurrentReport, withVerdicts } from "@/server/services/series/current-report";
import { findManagedSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { upgradeSeries } from "@/server/services/series/upgrade";
import { workAhead } from "@/server/services/series/work-ahead";
import { runTask } from "@/server/services/workload/run";
import { updateSeries } from "./update-series";

type RuleOptions = Pick<Rule, "metric" | "block" | "row" | "missing_is_zero">;
type TargetOf = (sent: RuleOptions) => Promise<RuleTarget>;

export function addRule(
  ctx: Context,
  seriesId: string,
  sent: RuleOptions & Pick<Rule, "above" | "below">,
): Promise<Rule> {
  return setRule(ctx, seriesId, "series.add_rule", async (series, targetOf) => {
    checkLimits(sent);
    const { above, below, missing_is_zero } = sent;
    const rule = { id: randomId(), ...(await targetOf(sent)), above, below, missing_is_zero };
    assertIsMeasure(series, rule);

    const same = series.rules.find((other) => isDeepStrictEqual(essentials(other), essentials(rule)));
    if (same) return same;
    if (series.rules.length >= RULES_PER_SERIES)
      throw badRequest(`A series may have ${RULES_PER_SERIES} rules. Remove one first.`);
    return rule;
  });
}

/** The limits stay as they are. Where the new number's unit cannot be converted, they are taken to be in that unit. */
export function updateRule(
  ctx: Context,
  seriesId: string,
  ruleId: string,
  sent: Partial<RuleOptions>,
): Promise<Rule> {
  return setRule(ctx, seriesId, "series.update_rule", async (series, targetOf) => {
    const before = findRule(series, ruleId);
    const rule = { ...before, missing_is_zero: sent.missing_is_zero ?? before.missing_is_zero };
    if (sent.metric !== undefined) {
      const target = await targetOf({ ...sent, metric: sent.metric });
      const keepsUnit = before.unit !== null && convert(1, before.unit, target.unit) !== null;
      Object.assign(rule, target, keepsUnit && { unit: before.unit });
    } else if (sent.row !== undefined || sent.block !== undefined) {
      throw badRequest("row and block say where a number is. Add metric, to say which column.");
    }
    if (isDeepStrictEqual(essentials(rule), essentials(before))) return before;
    assertIsMeasure(series, rule);
    return rule;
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

/** Stores the rule that `draft` gives and applies it to the current report, unless it gives one of the series' own. */
async function setRule(
  ctx: Context,
  seriesId: string,
  action: "series.add_rule" | "series.update_rule",
  draft: (series: MonitoredSeries, targetOf: TargetOf) => Promise<Rule>,
): Promise<Rule> {
  const plan = await workAhead(await findManagedSeries(ctx, seriesId), async (row) => {
    const { series } = monitorOf(row);
    const current = await loadCurrentReport(ctx, row);
    const rule = await draft(series, (sent) => {
      const tables = sent.row === undefined ? [] : (current?.tables ?? []);
      const input = { sent, state: series.state, tables };
      return runTask(ctx, { pool: "reading", bytes: sizeOfTables(tables) }, "findTarget", input);
    });
    const isChange = !series.rules.includes(rule);
    const judged = isChange ? await withVerdicts(ctx, { ...series, rules: [rule] }, current) : null;
    return { series, rule, isChange, current: judged };
  });

  return ctx.db.write(async (tx) => {
    const row = await findManagedSeries(ctx, seriesId);
    await upgradeSeries(ctx, tx, [row]);
    const { series, rule, isChange, current } = await plan(row);
    if (isChange) {
      await updateSeries(ctx, tx, [row], (monitor) => monitor.setRule(rule, current));
      await audit(ctx, tx, action, seriesId, describe(series, rule));
    }
    return applyToRule(series.settings, rule);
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
