import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { debrief } from "#test/process";
import { team } from "#test/server";
import { sql } from "@/server/platform/db/sql";
import { indexNextRows } from "@/server/services/rows/index-rows";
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
    aReport({ payload: { errors: at + 1, note: "walnut", hosts: [{ name: "alder", load: at }] } }),
  );
  await scout.api.reports.createMany.mutate({ reports });
  await inSteps(() => indexNextSlice(ctx));
  await inSteps(() => indexNextRows(ctx));

  const derived = async () => ({
    reports: await ctx.db.report.findMany({ omit: { payload: true }, orderBy: { seq: "asc" } }),
    points: await ctx.db.seriesPoint.findMany({ orderBy: { report_seq: "asc" } }),
    rows: await ctx.db.rowChunk.findMany({ orderBy: { report_seq: "asc" } }),
    series: await ctx.db.series.findMany(),
    items: await ctx.db.attentionItem.findMany(),
    hits: await Promise.all(
      ["walnut", "99bqx"].map(async (search) => (await owner.api.reports.list.query({ search })).reports),
    ),
  });
  const whole = await derived();
  expect(whole.hits[1]).toHaveLength(1);
  expect(whole.rows).toHaveLength(COUNT - 1);
  await ctx.db.write(async (tx) => {
    await tx.rowChunk.deleteMany();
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

/** Makes any other process hang as it saves the second batch. Resolves to what undoes that. */
async function blockSecondBatch({ ctx, env }) {
  if (env.DEBRIEF_DATABASE_URL) {
    const client = new pg.Client(env.DEBRIEF_DATABASE_URL);
    await client.connect();
    await client.query("BEGIN; SELECT 1 FROM series_points WHERE report_seq = 30 FOR UPDATE");
    return () => client.end();
  }
  const run = (statement) => ctx.db.write((tx) => tx.sql.run(statement));
  await run(sql`CREATE TRIGGER endless AFTER UPDATE ON series_points WHEN new.report_seq = 30 BEGIN
    SELECT count(*) FROM (WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT x FROM c); END`);
  return () => run(sql`DROP TRIGGER endless`);
}

test("debrief rebuild carries on after kill -9", async () => {
  const store = await damagedStore();
  const { ctx, env, derived, whole } = store;
  const unblock = await blockSecondBatch(store);
  const killed = debrief(env, ["rebuild"]);
  onTestFinished(() => void killed.child.kill("SIGKILL"));
  await eventually(async () =>
    expect(await ctx.db.store.findFirst()).toMatchObject({ rebuild_below: COUNT - 49 }),
  );
  killed.child.kill("SIGKILL");
  await expect(killed).rejects.toMatchObject({ signal: "SIGKILL" });
  await unblock();

  const { stdout } = await debrief(env, ["rebuild", "--json"]);
  expect(JSON.parse(stdout)).toEqual({ reports: COUNT - 50, failed: [] });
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
  // As after an upgrade, when a trend reads the payload of each point that is not yet rebuilt.
  await ctx.db.write((tx) =>
    tx.seriesPoint.update({ where: { report_seq: broken.seq }, data: { version: 0 } }),
  );

  expect(await rebuild(ctx)).toEqual({ reports: COUNT - 52, failed: [broken.id] });
  const { metrics } = await owner.api.series.trend.query({ id: whole.series[0].id });
  expect(metrics[0].points.map(({ value }) => value)).toEqual([
    0,
    null,
    ...Array.from({ length: COUNT - 2 }, (_, at) => at + 3),
  ]);
});
