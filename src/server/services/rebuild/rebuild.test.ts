import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { debrief } from "#test/process";
import { team } from "#test/server";
import { sql } from "@/server/platform/db/sql";
import { indexNextSlice } from "@/server/services/search/index-reports";
import { inSteps } from "@/server/services/workload/in-steps";
import { rebuild, rebuildIfDue } from "./rebuild";

const COUNT = 120;

/** A store of more than two batches, in which all that is derived has been lost. */
async function damagedStore() {
  const server = await team();
  const { ctx, scout, owner } = server;
  const words = Array.from({ length: 12_000 }, (_, word) => `${word.toString(36)}qx`).join(" ");
  await scout.api.reports.create.mutate(aReport({ status: "warning", payload: { errors: 0, words } }));
  const reports = Array.from({ length: COUNT - 1 }, (_, at) =>
    aReport({ payload: { errors: at + 1, note: "walnut" } }),
  );
  await scout.api.reports.createMany.mutate({ reports });
  await inSteps(() => indexNextSlice(ctx));

  const derived = async () => ({
    reports: await ctx.db.report.findMany({ omit: { payload: true }, orderBy: { seq: "asc" } }),
    points: await ctx.db.seriesPoint.findMany({ orderBy: { report_seq: "asc" } }),
    series: await ctx.db.series.findMany(),
    items: await ctx.db.attentionItem.findMany(),
    hits: await Promise.all(
      ["walnut", "99bqx"].map(async (search) => (await owner.api.reports.list.query({ search })).reports),
    ),
  });
  const whole = await derived();
  expect(whole.hits[1]).toHaveLength(1);
  await ctx.db.write(async (tx) => {
    await tx.sql.search.remove(whole.reports);
    await tx.sql.run(sql`UPDATE agent_reports SET preview = '{}'`);
    await tx.sql.run(sql`UPDATE series_points SET metrics = '[]'`);
  });
  return { ...server, derived, whole };
}

function rebuildOneBatch(ctx) {
  const stopping = new AbortController();
  return rebuild(ctx, { signal: stopping.signal, onProgress: (done) => done > 0 && stopping.abort() });
}

test("debrief rebuild derives it all again beside a running server, and changes nothing else", async () => {
  const { env, derived, whole } = await damagedStore();
  const { stdout, stderr } = await debrief(env, ["rebuild", "--json"]);
  expect(JSON.parse(stdout)).toEqual({ reports: COUNT, failed: [] });
  expect(stderr).toContain("100%, 120 of 120 reports");
  expect(await derived()).toEqual(whole);
});

test("a rebuild that was cut short carries on where it stopped, in any number of processes", async () => {
  const { ctx, derived, whole } = await damagedStore();
  expect(await rebuildOneBatch(ctx)).toMatchObject({ reports: 50 });
  const totals: number[] = [];
  await Promise.all([rebuild(ctx, { onProgress: (_, total) => totals.push(total) }), rebuildIfDue(ctx)]);
  expect(totals[0]).toBe(COUNT - 50);
  expect(await derived()).toEqual(whole);

  // With nothing due, the job leaves the store alone.
  await ctx.db.write((tx) => tx.report.updateMany({ data: { preview: "{}" } }));
  await rebuildIfDue(ctx);
  expect(await ctx.db.report.count({ where: { preview: "{}" } })).toBe(COUNT);
});

test("reports may be filed, deleted or unreadable while it is under way", async () => {
  const { ctx, owner, scout, whole } = await damagedStore();
  await rebuildOneBatch(ctx);
  await scout.api.reports.create.mutate(aReport({ payload: { errors: COUNT } }));
  const [, deleted, broken] = whole.reports;
  await owner.api.reports.delete.mutate({ id: deleted.id });
  await ctx.db.write((tx) => tx.report.update({ where: { id: broken.id }, data: { payload: "{" } }));

  expect(await rebuild(ctx)).toEqual({ reports: COUNT - 52, failed: [broken.id] });
  const { metrics } = await owner.api.series.trend.query({ id: whole.series[0].id });
  expect(metrics[0].points.map(({ value }) => value)).toEqual([
    0,
    null,
    ...Array.from({ length: COUNT - 2 }, (_, at) => at + 3),
  ]);
});
