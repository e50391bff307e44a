import { z } from "zod";
import { ruleSchema } from "@/core/attention/rule-schema";
import { pairMetrics } from "@/core/fields/metric";
import { describeSchedule } from "@/core/series/describe-schedule";
import { checkSchedule, nextRuns, type Schedule, scheduleSchema } from "@/core/series/schedule";
import { applyToNumbers } from "@/core/settings/apply";
import { applyToRule } from "@/core/settings/rules";
import { audit } from "@/server/access/audit";
import { manages } from "@/server/access/policy";
import { findVisibleAgent } from "@/server/services/agents/find";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedSeries, findVisibleSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { updateSeries } from "./update-series";

export const expectationsSchema = z.object({
  schedule: scheduleSchema,
  learned: z
    .string()
    .nullable()
    .describe("The rhythm that it has learned, such as `usually reports hourly`."),
  late_at: z.string().nullable().describe("When it will be late, or became so. Null if it never will."),
  next_runs: z.array(z.string()).describe("The next three runs of its schedule. Empty if it has none."),
  rules: z.array(ruleSchema),
  metrics: z
    .array(
      z.object({
        field: z.string(),
        label: z.string(),
        unit: z.string().nullable(),
        is_current: z.boolean().describe("Whether the latest report has it."),
      }),
    )
    .describe("What a rule can be set on."),
  can_manage: z.boolean(),
});
export type Expectations = z.infer<typeof expectationsSchema>;

export async function getExpectations(ctx: Context, id: string): Promise<Expectations> {
  const { agent_name, schedule, rules, settings, state } = monitorOf(await findVisibleSeries(ctx, id)).series;
  return {
    schedule,
    learned: describeSchedule({}, state.rhythm),
    late_at: state.due && new Date(state.due.late).toISOString(),
    next_runs: nextRuns(schedule, state.rhythm.last, +ctx.clock.now()).map((at) =>
      new Date(at).toISOString(),
    ),
    rules: rules.map((rule) => ({
      ...applyToRule(settings, rule),
      metric: (rule.row === undefined && pairMetrics([rule], state.metrics)[0]?.label) || rule.metric,
    })),
    metrics: applyToNumbers(
      settings,
      state.metrics.map((metric) => ({ ...metric, unit: metric.unit ?? null })),
    ).map(({ field, label, unit, lastSeen }) => ({
      field,
      label,
      unit,
      is_current: lastSeen === state.reportNumber,
    })),
    can_manage: manages(ctx.actor, await findVisibleAgent(ctx, agent_name)),
  };
}

export async function setSchedule(ctx: Context, id: string, sent: Schedule): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const series = await findManagedSeries(ctx, id);
    const schedule = checkSchedule(sent, +ctx.clock.now());
    await updateSeries(ctx, tx, [series], (monitor, now) => monitor.reschedule(schedule, now));
    const { agent_name, report_type } = series;
    await audit(ctx, tx, "series.schedule", id, {
      agent_name,
      report_type,
      schedule: JSON.stringify(schedule),
    });
  });
  return DONE;
}
