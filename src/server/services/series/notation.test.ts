import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { rebuild } from "@/server/services/rebuild/rebuild";

async function filed(texts: string[]) {
  const { scout, owner, ctx } = await team();
  const receipts = [];
  for (const umsatz of texts)
    receipts.push(await scout.api.reports.create.mutate(aReport({ payload: { umsatz, errors: 0 } })));
  const { id } = await ctx.db.series.findFirstOrThrow();
  const values = async () => {
    const { metrics } = await owner.api.series.trend.query({ id });
    return metrics.find(({ label }) => label === "Umsatz")?.points.map(({ value }) => value);
  };
  return { ctx, values, warnings: receipts.at(-1).warnings };
}

test.each([
  [
    ["980,50", "12.400", "13.100"],
    [980.5, 12400, 13100],
  ],
  [
    ["980.50", "12.400"],
    [980.5, 12.4],
  ],
  [
    ["0,75", "1,250"],
    [0.75, 1.25],
  ],
  [
    ["2.5M", "3M"],
    [2_500_000, 3_000_000],
  ],
])("a series of %j is read as %j, before and after a rebuild", async (texts, numbers) => {
  const { ctx, values, warnings } = await filed(texts);
  expect(warnings).toEqual([]);
  expect(await values()).toEqual(numbers);
  await rebuild(ctx);
  expect(await values()).toEqual(numbers);
});

test.each(["12.400", "3M"])("%s alone has no trend, and its sender is told why", async (text) => {
  const { values, warnings } = await filed([text]);
  expect(await values()).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining(`payload.umsatz has "${text}"`)]);
});
