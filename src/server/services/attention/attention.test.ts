import { describe, expect, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { serve, team } from "#test/server";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { pruneIdleSeries } from "@/server/services/series/prune";
import { openDueItems, pruneClosedItems } from "./sweep";

async function watched(jobs = []) {
  const clock = stoppedClock();
  const server = await team({ clock, jobs });
  const { owner, scout } = server;
  const file = (changes = {}) => scout.api.reports.create.mutate(aReport(changes));
  return {
    ...server,
    clock,
    file,
    async fileHourly(count: number, changes = {}) {
      for (let hour = 0; hour < count; hour++) {
        clock.advance(HOUR);
        await file(changes);
      }
    },
    seriesId: async () => (await server.ctx.db.series.findFirstOrThrow()).id,
    async items(state = "open") {
      await openDueItems(server.ctx);
      return (await owner.rest("GET", `/attention?state=${state}`)).body.items;
    },
  };
}

describe("lateness", () => {
  test("is noticed by the server itself, and told to sockets and tools", async () => {
    const { clock, owner, scout, colleague, fileHourly } = await watched(["attention"]);
    const [{ heard }, stranger] = [await owner.listen(), await colleague.listen()];
    await fileHourly(5);
    clock.advance(3 * HOUR);

    await eventually(() => expect(heard).toContainEqual({ event: "attention_changed", agent_name: "scout" }));
    expect((await scout.tool("list_attention")).body.items).toMatchObject([
      { kind: "late", message: "No report for 3 hours; it usually reports hourly — team.notes from scout" },
    ]);
    expect(stranger.heard).toEqual([]);

    clock.advance(3 * DAY);
    expect((await owner.api.attention.list.query()).items[0].message).toContain("for 3 days;");
  });

  test("is still known when every report has been deleted", async () => {
    const { clock, owner, fileHourly, items } = await watched();
    await fileHourly(5);
    for (const { id } of (await owner.api.reports.list.query()).reports)
      await owner.api.reports.delete.mutate({ id });
    clock.advance(2 * HOUR);
    expect(await items()).toMatchObject([{ kind: "late" }]);
  });

  test("waits as long as the server was down, and an open item survives it", async () => {
    const { clock, env, stop, owner, file, fileHourly } = await watched();
    await file({ report_type: "team.incident", status: "error" });
    await fileHourly(5);
    await stop();

    clock.advance(DAY);
    const again = await serve({ env, clock, jobs: ["attention"] });
    const kinds = async () =>
      (await clients(again.url, bearer(owner.key)).api.attention.list.query()).items.map((item) => item.kind);
    await eventually(async () =>
      expect(await again.ctx.db.series.count({ where: { due_at: { gt: clock.now() } } })).toBe(1),
    );
    clock.advance(HOUR);
    await openDueItems(again.ctx);
    expect(await kinds()).toEqual(["flagged"]);
    clock.advance(HOUR);
    await openDueItems(again.ctx);
    expect(await kinds()).toEqual(["late", "flagged"]);
  });

  test("follows the owner's schedule, until it is turned off or learned again", async () => {
    const { clock, owner, file, items, seriesId } = await watched();
    await file();
    const path = `/series/${await seriesId()}`;
    await owner.rest("PUT", `${path}/schedule`, { every_seconds: 600, grace_seconds: 60 });
    clock.advance(10 * MINUTE);
    expect(await items()).toEqual([]);
    clock.advance(MINUTE);
    expect((await items())[0].message).toContain("it should report every 10 minutes");

    await owner.rest("PUT", `${path}/schedule`, { off: true });
    expect(await items()).toEqual([]);
    await owner.rest("PUT", `${path}/schedule`, {});
    expect((await owner.rest("GET", `${path}/expectations`)).body).toMatchObject({
      schedule: {},
      late_at: null,
    });
    expect((await owner.rest("PUT", `${path}/schedule`, { every: 60 })).status).toBe(400);
  });

  test("stops while a series is archived, and starts afresh when it is put back", async () => {
    const { clock, owner, fileHourly, items, seriesId } = await watched();
    await fileHourly(5);
    await owner.api.series.archive.mutate({ id: await seriesId(), archived: true });
    clock.advance(DAY);
    expect(await items()).toEqual([]);
    await owner.api.series.archive.mutate({ id: await seriesId(), archived: false });
    expect(await items()).toEqual([]);
    clock.advance(2 * HOUR);
    expect(await items()).toHaveLength(1);
  });
});

test("a rule applies at once, to the metric however it is spelt, and takes its item with it", async () => {
  const { owner, file, items, seriesId } = await watched();
  const { report_id } = await file({ payload: { error_rate: "7.5%" } });
  const path = `/series/${await seriesId()}/rules`;
  const { body: rule } = await owner.rest("POST", path, { metric: "error_rate", above: 5 });
  expect(await items()).toMatchObject([
    {
      kind: "threshold",
      report_id,
      message: expect.stringMatching(
        /^Error rate is 7.5%, above its limit of 5%, since .* UTC .* — team.notes from scout$/,
      ),
    },
  ]);
  expect((await owner.rest("POST", path, { metric: "Uptime", below: 5 })).body.message).toContain(
    '"Error rate"',
  );
  expect((await owner.rest("POST", path, { metric: "Error rate" })).status).toBe(400);

  await owner.rest("DELETE", `${path}/${rule.id}`);
  expect(await items()).toEqual([]);
});

test("a dismissed item stays away while its cause lasts, and a snoozed one comes back", async () => {
  const { clock, owner, fileHourly, items } = await watched();
  await fileHourly(5);
  await fileHourly(1, { status: "warning" });
  const [{ id }] = await items();

  await owner.api.attention.snooze.mutate({ id, hours: 1 });
  expect([await items(), await items("snoozed")]).toMatchObject([[], [{ id }]]);
  clock.advance(HOUR);
  expect(await items()).toMatchObject([{ id }]);

  await owner.api.attention.dismiss.mutate({ id });
  clock.advance(-HOUR);
  await fileHourly(3, { status: "warning" });
  expect(await items()).toEqual([]);
  await fileHourly(1);
  await fileHourly(1, { status: "warning" });
  expect([await items(), await items("closed")]).toMatchObject([
    [{ kind: "flagged" }],
    [{ id, resolution: "dismissed" }],
  ]);
});

test("an item stops quoting a report that is deleted", async () => {
  const { owner, file, items } = await watched();
  const { report_id: id } = await file({ status: "error", title: "The password is hunter2" });
  await owner.api.reports.delete.mutate({ id });
  expect(await items()).toMatchObject([
    {
      report_id: null,
      message: "A problem was reported, in a report that has been deleted — team.notes from scout",
    },
  ]);
});

test("one batch can open and close many items, which page without gaps and are pruned once closed", async () => {
  const { ctx, clock, owner, scout, items } = await watched();
  const reports = Array.from({ length: 120 }, (_, n) => aReport({ subject: `site ${n}`, status: "error" }));
  await scout.api.reports.createMany.mutate({ reports: [...reports, aReport({ subject: "site 0" })] });

  const first = await owner.api.attention.list.query({ limit: 100 });
  const second = await owner.api.attention.list.query({ limit: 100, cursor: first.next_cursor });
  expect(new Set([...first.items, ...second.items].map((item) => item.subject)).size).toBe(119);
  expect([first.total, second.next_cursor]).toEqual([119, null]);

  expect(await items("closed")).toHaveLength(1);
  clock.advance(15 * DAY);
  await pruneClosedItems(ctx);
  expect([(await items("closed")).length, (await items()).length]).toEqual([0, 50]);
});

describe("the receipt warns", () => {
  test("of a lost metric and a misspelt type", async () => {
    const { file } = await watched();
    await file({ payload: { errors: 1, cost: 2 } });
    expect((await file({ payload: { errors: 1 } })).warnings).toEqual([expect.stringContaining('"Cost"')]);
    expect((await file({ report_type: "team.ntoes" })).warnings).toEqual([
      expect.stringContaining('mean "team.notes"'),
    ]);
    expect((await file({ report_type: "team.ntoes" })).warnings).toEqual([]);
  });

  test("past 5,000 series, until some have no reports left", async () => {
    const { ctx, owner, scout, file } = await watched();
    for (let batch = 0; batch < 5; batch++) {
      const reports = Array.from({ length: 1000 }, (_, n) => aReport({ subject: `${batch}.${n}` }));
      await scout.api.reports.createMany.mutate({ reports });
    }
    const { report_id, warnings } = await file({ subject: "one more" });
    expect(warnings).toEqual([expect.stringContaining("5,000 series")]);
    expect((await scout.api.reports.get.query({ id: report_id })).subject).toBe("one more");
    expect((await file({ subject: "0.0" })).warnings).toEqual([]);
    expect(await ctx.db.series.count()).toBe(5000);

    const [last] = (await owner.api.reports.list.query({ subject: "4.999" })).reports;
    await owner.api.reports.delete.mutate({ id: last.id });
    const chosen = {
      "4.998": (id) =>
        owner.rest("PATCH", `/series/${id}/settings`, { numbers: [{ metric: "cost", good: "down" }] }),
      "4.997": (id) => owner.api.myNumbers.add.mutate({ series_id: id, metric: "cost" }),
    };
    for (const [subject, choose] of Object.entries(chosen)) {
      await file({ subject, payload: { cost: 1 } });
      await choose((await ctx.db.series.findFirstOrThrow({ where: { subject } })).id);
      for (const { id } of (await owner.api.reports.list.query({ subject })).reports)
        await owner.api.reports.delete.mutate({ id });
    }
    await pruneIdleSeries(ctx);
    const emptied = await ctx.db.series.findMany({
      where: { latest_seq: null },
      orderBy: { subject: "asc" },
    });
    expect(emptied.map(({ subject }) => subject)).toEqual(["4.997", "4.998"]);
    expect((await file({ subject: "one more" })).warnings).toEqual([]);
    expect(await ctx.db.series.count()).toBe(5000);
  });
});

test.for([1, 0])(
  "after a misdated report is deleted, its replacement is checked (%i before it)",
  async (before) => {
    const { clock, owner, file, items, seriesId } = await watched();
    const daysAgo = (days) => new Date(+clock.now() - days * DAY).toISOString().slice(0, 10);
    if (before) await file({ period_end: daysAgo(2), payload: { errors: 1 } });
    clock.advance(2 * HOUR);
    const misdated = await file({ period_end: daysAgo(0), payload: { errors: 1 }, status: "error" });
    await owner.api.attention.addRule.mutate({ id: await seriesId(), metric: "Errors", above: 5 });
    await owner.api.reports.delete.mutate({ id: misdated.report_id });

    clock.advance(2 * HOUR);
    const { report_id } = await file({ period_end: daysAgo(1), payload: { errors: 9 } });
    expect(await items()).toMatchObject([{ kind: "threshold", report_id }]);
  },
);
