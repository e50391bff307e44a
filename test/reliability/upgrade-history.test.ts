import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { serve } from "#test/server";
import { freshStore, queryPostgres } from "#test/store";
import { DERIVED_VERSION } from "@/core/report/derive";
import { DAY } from "@/core/time";
import { storeFile } from "@/server/platform/data-dir";
import { sql } from "@/server/platform/db/sql";
import { openDueItems } from "@/server/services/attention/sweep";
import { rebuild, rebuildIfDue } from "@/server/services/rebuild/rebuild";
import { DAYS, FIRST_DAY, HISTORIES, SERIES } from "./history";

const fixture = (name: string) => readFileSync(new URL(name, HISTORIES), "utf8");
const answers: Record<
  string,
  { learned: string; late_at: string; lines: { label: string; values: number[] }[] }
> = JSON.parse(fixture("answers.json"));

async function storeOfFirstRelease() {
  const { env, dataDir, remove } = await freshStore();
  onTestFinished(remove);
  const url = env.DEBRIEF_DATABASE_URL;
  const dump = fixture(url ? "postgres.sql" : "sqlite.sql");
  if (url) {
    const migrations = ["0001_tables", "0002_store"].map((name) =>
      readFileSync(`prisma/postgres/migrations/${name}/migration.sql`, "utf8"),
    );
    const ledger = `CREATE TABLE _prisma_migrations (id text, checksum text, finished_at timestamptz, migration_name text,
      logs text, rolled_back_at timestamptz, started_at timestamptz DEFAULT now(), applied_steps_count int);`;
    await queryPostgres(url, [...migrations, ledger, dump].join("\n"));
  } else new Sqlite(storeFile(dataDir)).unsafeMode().exec(dump).close();
  const [, ownerKey, agentKey] = /(dbf_\w+) (dbf_\w+)/.exec(dump) ?? [];
  return { env: { ...env, DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" }, ownerKey, agentKey };
}

const stages = {
  "before its rebuild": async () => 0,
  "half way through its rebuild": async (ctx) => {
    const stopping = new AbortController();
    return (
      await rebuild(ctx, { signal: stopping.signal, onProgress: (done) => done > 0 && stopping.abort() })
    ).reports;
  },
  "after its rebuild": (ctx) => rebuildIfDue(ctx).then(() => 60),
};

describe.for(Object.entries(stages))("a store from 0.1.0, %s,", ([, advance]) => {
  async function upgraded(alter = async (_tx) => {}) {
    const { env, ownerKey, agentKey } = await storeOfFirstRelease();
    const clock = stoppedClock(FIRST_DAY);
    clock.advance((DAYS - 1) * DAY);
    const { url, ctx } = await serve({ env, clock });
    const [owner, scout] = [ownerKey, agentKey].map((key) => clients(url, bearer(key)).api);
    // No job runs, so whatever is queued for it stays in the queue.
    await owner.webhooks.create.mutate({ url: `${url}/hook`, report_types: ["ops.*"] });
    await ctx.db.write(alter);
    const stored = await ctx.db.attentionItem.findMany();

    const rebuilt = await advance(ctx);
    expect(await ctx.db.seriesPoint.count({ where: { version: DERIVED_VERSION } })).toBe(rebuilt);
    const { series } = await owner.series.list.query({});
    const idOf = (type: string) => series.find(({ report_type }) => report_type === type)?.id;
    const file = (report_type: string, payload: object) =>
      scout.reports.create.mutate({ report_type, title: "Daily", payload });
    const news = async () =>
      (await ctx.db.attentionItem.findMany({ orderBy: { seq: "asc" } }))
        .slice(stored.length)
        .map(({ report_type, kind }) => `${report_type} ${kind}`);
    return { ctx, clock, owner, stored, series, idOf, file, news };
  }

  test("keeps its trends, rhythms and open items, and raises no alert", async () => {
    const { ctx, clock, owner, stored, series, file, news } = await upgraded();
    await openDueItems(ctx);
    expect(stored).toMatchObject([{ kind: "threshold", closed_at: null }]);
    expect(await ctx.db.attentionItem.findMany()).toEqual(stored);
    expect(await ctx.db.webhookDelivery.count()).toBe(0);

    expect(series).toHaveLength(5);
    for (const { id, report_type, sparks } of series) {
      const { lines, ...rhythm } = answers[report_type];
      const { metrics } = await owner.series.trend.query({ id });
      const values = lines.map((line) => line.values);
      expect(metrics.map(({ points }) => points.map(({ value }) => value))).toEqual(
        expect.arrayContaining(values),
      );
      expect(sparks.map((spark) => spark.values)).toEqual(expect.arrayContaining(values.slice(0, 2)));
      expect(await owner.attention.expectations.query({ id })).toMatchObject(rhythm);
    }

    clock.advance(DAY);
    for (const [type, { payload }] of Object.entries(SERIES))
      expect((await file(type, payload(DAYS))).warnings).toEqual([]);
    expect(await news()).toEqual([]);
  });

  test("keeps every limit armed, though keys and layouts change", async () => {
    const { clock, file, news } = await upgraded();
    clock.advance(DAY);
    await file("ops.health", { latencySeconds: 61, errors: 7 });
    await file("ops.services", { services: { api: { p95_ms: 211 }, web: { p95_ms: 90 } } });
    await file("sales.leads", { metrics: { leads: 40 }, leads: ["Alder", "Birch", "Cedar", "Elm"] });
    await file("finance.costs", { cost_eur: 96, cost_usd: 90, refunds_cents: 5101 });
    await file("sales.signups", { plan: ["Free", "Team"], signups: [41, 8] });
    expect((await news()).filter((item) => item.endsWith("threshold"))).toEqual(
      ["ops.health", "ops.services", "sales.leads", "finance.costs", "finance.costs", "sales.signups"].map(
        (type) => `${type} threshold`,
      ),
    );
  });

  test("takes a new limit at once, on a number or a list that 0.1.0 did not count", async () => {
    const { owner, idOf, news } = await upgraded();
    await owner.attention.addRule.mutate({ id: idOf("sales.leads"), metric: "risks", above: 0 });
    const rule = { id: idOf("finance.costs"), metric: "cost_usd", above: 200 };
    expect(await owner.attention.addRule.mutate(rule)).toMatchObject({ path: "cost_usd", unit: "$" });
    expect(await news()).toEqual(["sales.leads threshold"]);
  });

  test.for([
    ["dismissed", { closed_at: new Date(FIRST_DAY), resolution: "dismissed" }],
    ["snoozed", { snoozed_until: new Date("2027-06-01") }],
  ])("leaves an item %s while its trouble lasts, and tells of the next", async ([, data]) => {
    const { ctx, clock, file, news } = await upgraded((tx) => tx.attentionItem.updateMany({ data }));
    const fileErrors = (errors: number) => (
      clock.advance(DAY),
      file("ops.health", { latency_ms: 800, errors })
    );
    const limits = async () => (await news()).filter((item) => item.endsWith("threshold"));
    await fileErrors(7);
    expect(await ctx.db.attentionItem.findMany()).toMatchObject([data]);
    for (const errors of [1, 1, 7]) await fileErrors(errors);
    expect(await limits()).toEqual(["ops.health threshold"]);
  });

  test("goes on reading text that reads two ways as 0.1.0 did", async () => {
    // 0.1.0 stored the same numbers for these as for the plain ones.
    const { clock, owner, idOf, file, news } = await upgraded((tx) =>
      tx.sql.run(
        sql`UPDATE agent_reports SET payload = replace(payload, '"value":12}', '"value":"12.000"}')`,
      ),
    );
    clock.advance(DAY);
    const payload = {
      ...SERIES["finance.costs"].payload(DAYS),
      tiles: [{ label: "Open invoices", value: "12.000" }],
    };
    expect((await file("finance.costs", payload)).warnings).toEqual([]);
    expect(await news()).toEqual([]);
    const { metrics } = await owner.series.trend.query({
      id: idOf("finance.costs"),
      metric: "Open invoices",
    });
    expect(metrics[0].points.map(({ value }) => value)).toEqual(Array(DAYS + 1).fill(12));
  });

  test("keeps its baselines and its lines through a change of unit", async () => {
    const { clock, owner, idOf, file, news } = await upgraded();
    clock.advance(DAY);
    await file("ops.health", { latency: "45 s", errors: 1 });
    await file("finance.costs", { ...SERIES["finance.costs"].payload(DAYS), refunds_cents: 10 });
    expect(await news()).toEqual(["ops.health unusual", "finance.costs unusual"]);

    const { metrics } = await owner.series.trend.query({ id: idOf("ops.health"), metric: "latency_ms" });
    const seconds = answers["ops.health"].lines[0].values.map((value) => value / 1000);
    expect(metrics).toMatchObject([{ unit: "s", points: [...seconds, 45].map((value) => ({ value })) }]);
  });
});

test("the catch-up counts the reports that 0.1.0 stored, and goes on from there", async () => {
  const { env, ownerKey, agentKey } = await storeOfFirstRelease();
  const { url, ctx } = await serve({ env });
  const [owner, scout] = [ownerKey, agentKey].map((key) => clients(url, bearer(key)).api);
  const { report_type, subject } = await ctx.db.report.findFirstOrThrow();
  await scout.reports.create.mutate({
    report_type,
    subject,
    title: "Down",
    status: "error",
    payload: { up: 0 },
  });

  const { series } = await owner.catchUp.get.query({ since: "2000-01-01" });
  const stored = await ctx.db.report.findMany({ select: { report_type: true, subject: true, status: true } });
  expect(series.reduce((sum, { report_count }) => sum + report_count, 0)).toBe(stored.length);
  for (const entry of series) {
    const own = stored.filter(
      (each) => each.report_type === entry.report_type && each.subject === entry.subject,
    );
    const flagged = own.filter(({ status }) => status !== "ok");
    expect([entry.report_count, entry.flagged_count]).toEqual([own.length, flagged.length]);
  }
});
