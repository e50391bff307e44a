import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";

test("cost_usd and cost_eur, in turn and together, have a line, a total and a limit each", async () => {
  const { owner, scout, ctx } = await team();
  const file = (payload: object) => scout.api.reports.create.mutate(aReport({ payload }));
  for (const payload of [{ cost_eur: 1 }, { cost_usd: 20 }, { cost_eur: 3 }, { cost_usd: 40 }])
    await file(payload);
  const { id } = await ctx.db.series.findFirstOrThrow();
  const totals = async (metric: string) =>
    (await owner.api.series.totals.query({ metric })).totals
      .map(({ unit, value }) => `${unit}${value}`)
      .sort();
  expect(await totals("cost")).toEqual(["$60", "€4"]);
  expect(await totals("cost_eur")).toEqual(["€4"]);

  const rule = await owner.api.attention.addRule.mutate({ id, metric: "cost_eur", above: 10 });
  expect(rule.unit).toBe("€");
  const open = async () =>
    (await ctx.db.attentionItem.findMany({ where: { closed_at: null } })).map((item) => item.limit_state);
  expect(await open()).toEqual(["unchecked"]);
  await file({ data: { costUsd: 6, costEur: 11 } });
  expect(await open()).toEqual(["crossed"]);
  await file({ cost_usd: 70 });

  const { metrics } = await owner.api.series.trend.query({ id });
  expect(metrics.map(({ unit, points }) => [unit, points.flatMap(({ value }) => value ?? [])])).toEqual([
    ["$", [20, 40, 6, 70]],
    ["€", [1, 3, 11]],
  ]);
});
