import { isDeepStrictEqual } from "node:util";
import { checkLimits, type Rule, RULES_PER_SERIES } from "@/core/attention/rule";
import { type Metric, metricNamed, pairMetrics } from "@/core/fields/metric";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { audit } from "@/server/access/audit";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findManagedSeries } from "@/server/services/series/find";
import { monitorOf } from "@/server/services/series/monitor";
import { updateSeries } from "./update-series";

export function addRule(
  ctx: Context,
  seriesId: string,
  sent: Pick<Rule, "metric" | "above" | "below">,
): Promise<Rule> {
  return ctx.db.write(async (tx) => {
    const series = await findManagedSeries(ctx, seriesId);
    checkLimits(sent);
    const { rules, state } = monitorOf(series).series;
    const { above, below } = sent;
    const known = metricNamed(sent.metric, state.metrics);
    const { field, path, label: metric, unit = null } = known;
    const rule = { id: randomId(), metric, field, path, above, below, unit };

    const same = rules.find(
      (other) =>
        pairMetrics([other], state.metrics)[0] === known &&
        isDeepStrictEqual([other.above, other.below, other.unit], [above, below, unit]),
    );
    if (same) return same;
    if (rules.length >= RULES_PER_SERIES)
      throw badRequest(`A series may have ${RULES_PER_SERIES} rules. Remove one first.`);

    const point = await tx.seriesPoint.findUnique({
      where: { report_seq: series.latest_seq ?? 0 },
      select: { metrics: true, report: { select: { id: true } } },
    });
    const newest = point && { id: point.report.id, metrics: JSON.parse(point.metrics) as Metric[] };
    await updateSeries(ctx, tx, [series], (monitor, now) => monitor.addRule(rule, newest, now));
    await audit(ctx, tx, "series.add_rule", seriesId, { agent_name: series.agent_name, ...describe(rule) });
    return rule;
  });
}

export async function removeRule(ctx: Context, seriesId: string, ruleId: string): Promise<Done> {
  await ctx.db.write(async (tx) => {
    const series = await findManagedSeries(ctx, seriesId);
    const rule = monitorOf(series).series.rules.find(({ id }) => id === ruleId);
    if (!rule)
      throw new Refusal(
        "NOT_FOUND",
        `This series has no rule ${quote(ruleId)}. Read its expectations to find an id.`,
      );
    await updateSeries(ctx, tx, [series], (monitor) => monitor.removeRule(ruleId));
    await audit(ctx, tx, "series.remove_rule", seriesId, {
      agent_name: series.agent_name,
      ...describe(rule),
    });
  });
  return DONE;
}

/** A rule as the audit log shows it to people. */
function describe({ field, path, ...shown }: Rule): Omit<Rule, "field" | "path"> {
  return shown;
}
