import { describe, expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { day, file } from "#test/series";
import { team } from "#test/server";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { rebuild } from "@/server/services/rebuild/rebuild";
import { sweep } from "@/server/services/retention/sweep";
import { summarizeNewPoints } from "./summarize";

async function setUp() {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { owner, ctx } = server;
  const id = async () => (await ctx.db.series.findFirstOrThrow()).id;
  const trend = async (more = {}) =>
    (await owner.api.series.trend.query({ id: await id(), ...more })).metrics;
  return {
    ...server,
    clock,
    trend,
    moveTo: (time: string) => clock.advance(Date.parse(time) - +clock.now()),
    points: async (more = {}) =>
      (await trend(more))[0]?.points.map(({ at, date, value }) => [date ?? at, value]),
    total: async (more = {}) =>
      (await owner.api.series.totals.query({ metric: "cost", ...more })).totals[0]?.value,
    /** In steps of a week, because a longer jump of the clock pauses sweeping. */
    async pass(days: number) {
      for (let left = days; left > 0; left -= 7) {
        clock.advance(Math.min(7, left) * DAY);
        await sweep(ctx);
      }
    },
  };
}

describe("numbers outlive their reports", () => {
  test("as each day's sum, count, least, most and last, with no text or row name", async () => {
    const { scout, ctx, clock, moveTo, pass, total, trend } = await setUp();
    moveTo("2027-03-01T08:00:00Z");
    for (const cost of [4, 9, 1, 6]) {
      const hosts = { alder: { load: 1, disk: 2 }, birch: { load: 3, disk: 4 } };
      await file(scout, { cost, took: "7m 18s", note: "secret", leads: [{ name: "Acme", score: 3 }], hosts });
      clock.advance(HOUR);
    }
    const totals = () =>
      Promise.all(["sum", "mean", "min", "max", "last"].map((reduce) => total({ reduce })));
    expect(await totals()).toEqual([20, 5, 1, 9, 6]);

    await pass(91);
    await rebuild(ctx);
    expect(await ctx.db.report.count()).toBe(0);
    expect(await totals()).toEqual([20, 5, 1, 9, 6]);
    expect((await trend({ by: "day", reduce: "sum" }))[0]?.points).toMatchObject([
      { value: 20, report_id: null },
    ]);
    const kept = await ctx.db.keptNumbers.findMany();
    expect(kept).toHaveLength(1);
    expect(kept[0]?.summary).not.toMatch(/secret|acme|alder|7m/i);

    await pass(640);
    expect(await total()).toBeUndefined();
  });

  test("so a quarterly report meets the one before", async () => {
    const { scout, owner, pass, trend } = await setUp();
    await file(scout, { cost: 100 });
    await pass(92);
    const id = await file(scout, { cost: 130 });
    expect((await owner.api.changes.place.query({ id })).sparks).toMatchObject([{ values: [100, 130] }]);
    expect(await owner.api.changes.get.query({ id })).toMatchObject({
      summary: expect.stringContaining("cost 100 → 130"),
      metrics: [{ before: 100, after: 130 }],
    });
    expect((await trend())[0]?.points).toMatchObject([{ report_id: null }, { report_id: id }]);
  });

  test.each([
    ["a date", day(21)],
    ["an hour", { period_start: "2026-12-21T09:00:00Z", period_end: "2026-12-21T10:00:00Z" }],
  ])("and a correction of %s counts once, whichever report goes first", async (_, period) => {
    const { scout, owner, pass, total } = await setUp();
    const pinned = await file(scout, { cost: 900 }, period);
    await owner.api.reports.pin.mutate({ id: pinned, pinned: true });
    await file(scout, { cost: 90 }, period);
    await pass(50);
    await file(scout, { cost: 9 }, period);
    for (let step = 0; step < 2; step++) {
      await pass(50);
      expect(await total()).toBe(9);
    }
    await owner.api.reports.pin.mutate({ id: pinned, pinned: false });
    await pass(1);
    expect(await total()).toBe(9);
  });

  test("and a late correction or backfill lands in its place, until it is deleted", async () => {
    const { scout, owner, pass, points, ctx } = await setUp();
    await file(scout, { cost: 1 }, day(21));
    await file(scout, { cost: 3 }, day(23));
    await pass(91);
    await file(scout, { cost: 2 }, day(22));
    const correction = await file(scout, { cost: 30 }, day(23));
    expect(await points()).toEqual([
      ["2026-12-21", 1],
      ["2026-12-22", 2],
      ["2026-12-23", 30],
    ]);

    await owner.api.reports.delete.mutate({ id: correction });
    expect((await points())?.at(-1)).toEqual(["2026-12-23", 3]);
    await owner.api.agents.delete.mutate({ name: "scout" });
    expect(await ctx.db.keptNumbers.count()).toBe(0);
  });

  test("unless an admin says otherwise", async () => {
    const { scout, admin, pass, total } = await setUp();
    expect(await admin.api.admin.retention.query()).toMatchObject({ days: 90, numbers_days: 730 });
    await file(scout, { cost: 1 });
    await pass(91);
    await admin.api.admin.setRetention.mutate({ numbers_days: null });
    await file(scout, { cost: 2 });
    await pass(1);
    expect(await total()).toBe(2);
    await pass(91);
    expect(await total()).toBeUndefined();
  });
});

describe("a roll-up", () => {
  test("follows the reader's days, before and after its reports expire", async () => {
    const { scout, moveTo, pass, points, total } = await setUp();
    for (const [time, cost] of [
      ["02-28T23:30", 0.1],
      ["03-01T23:30", 0.2],
      ["03-08T03:00", 4],
    ] as const) {
      moveTo(`2027-${time}:00Z`);
      await file(scout, { cost });
    }
    for (const days of [0, 100]) {
      await pass(days);
      const sums = (by: string, timezone?: string) => points({ by, reduce: "sum", timezone });
      expect(await sums("month")).toEqual([
        ["2027-02-01", 0.1],
        ["2027-03-01", 4.2],
      ]);
      expect(await sums("week", "Europe/Berlin")).toEqual([
        ["2027-03-01", 0.3],
        ["2027-03-08", 4],
      ]);
      expect(await sums("week", "America/New_York")).toEqual([
        ["2027-02-22", 0.1],
        ["2027-03-01", 4.2],
      ]);
      expect(await total({ since: "2027-03-01", until: "2027-03-08", timezone: "Europe/Berlin" })).toBe(0.3);
    }
  });

  test("keeps a date's report on its date, and the hour before midnight in its day", async () => {
    const { scout, moveTo, points } = await setUp();
    moveTo("2027-03-01T21:00:00Z");
    await file(scout, { cost: 1 }, { period_start: "2027-03-02", period_end: "2027-03-02" });
    for (const timezone of ["Pacific/Honolulu", "UTC", "Pacific/Auckland"])
      expect(await points({ by: "day", timezone, since: "2027-03-02" })).toEqual([["2027-03-02", 1]]);

    moveTo("2027-03-05T01:00:00Z");
    await file(
      scout,
      { cost: 2 },
      { period_start: "2027-03-04T23:00:00Z", period_end: "2027-03-05T00:00:00Z" },
    );
    expect((await points({ by: "day" }))?.at(-1)).toEqual(["2027-03-04", 2]);
    expect(await points({ since: "2027-03-05" })).toEqual([["2027-03-05T00:00:00.000Z", 2]]);
  });

  test("of a row takes its column", async () => {
    const { scout, points } = await setUp();
    for (const [date, cost] of [
      [21, 700],
      [22, 746],
    ] as const)
      await file(
        scout,
        {
          services: [
            { service: "EC2", cost },
            { service: "S3", cost: date },
          ],
        },
        day(date),
      );
    expect(await points({ row: "ec2", metric: "cost" })).toEqual([
      ["2026-12-21", 700],
      ["2026-12-22", 746],
    ]);
    expect(await points({ row: "EC2", by: "month", reduce: "sum" })).toEqual([["2026-12-01", 1446]]);
  });
});

test("totals convert units, keep currencies apart, and leave a stopped metric out of the latest", async () => {
  const { scout, owner, agent, trend } = await setUp();
  await file(scout, { cost: "$2", took: "900 ms" });
  await file(scout, { took: "1.2 s" });
  expect(await trend()).toMatchObject([{ label: "Took" }, { label: "Cost", stopped: true }]);
  expect((await trend({ by: "month" })).map(({ stopped }) => stopped)).toEqual([undefined, true]);
  const watch = await agent("watch", owner);
  await file(watch, { cost: "$3.50", took: "400 ms" });
  await file(watch, { cost: "€7" }, { report_type: "ops.eu" });

  const totals = async (query: string) => (await owner.rest("GET", `/totals?${query}`)).body.totals;
  expect(await totals("metric=cost")).toMatchObject([
    {
      unit: "$",
      value: 5.5,
      series: [
        { agent_name: "scout", value: 2 },
        { agent_name: "watch", value: 3.5 },
      ],
    },
    { unit: "€", value: 7 },
  ]);
  expect(await totals("metric=took&report_type=ops.*")).toMatchObject([{ unit: "s", value: 2.5 }]);
  expect(await totals("metric=cost&reduce=last&report_type=ops.health")).toMatchObject([{ value: 3.5 }]);
  expect((await scout.rest("GET", "/totals?metric=cost")).body.totals).toMatchObject([{ value: 2 }]);
});

test("summaries of a long series give what its points give, through backfills, corrections and deletions", async () => {
  const { scout, owner, ctx, trend, total, points } = await setUp();
  const timeOf = (n: number) => new Date(Date.parse("2026-12-01T00:00:30Z") + n * 7 * MINUTE).toISOString();
  const report = (n: number, cost: number) => ({
    report_type: "ops.health",
    title: "Health",
    period_end: timeOf(n),
    payload: { cost },
  });
  const costs = new Map(Array.from({ length: 2200 }, (_, n) => [n, n === 777 ? 5000 : n % 13]));
  const reports = [...costs].map(([n, cost]) => report(n, cost));
  await rebuild(ctx);
  let spike = "";
  for (let first = 0; first < reports.length; first += 1000) {
    const { receipts } = await scout.api.reports.createMany.mutate({
      reports: reports.slice(first, first + 1000),
    });
    spike ||= receipts[777]?.report_id ?? "";
  }

  async function check() {
    const days = new Map<string, number>();
    for (const [n, cost] of [...costs].sort(([a], [b]) => a - b)) {
      const date = new Date(timeOf(n)).toLocaleDateString("sv", { timeZone: "Asia/Kolkata" });
      days.set(date, (days.get(date) ?? 0) + cost);
    }
    expect(await points({ by: "day", reduce: "sum", timezone: "Asia/Kolkata" })).toEqual([...days]);
    const within = [...costs].filter(([n]) => n >= 100 && n < 1900);
    expect(await total({ since: timeOf(100), until: timeOf(1900) })).toBe(
      within.reduce((sum, [, cost]) => sum + cost, 0),
    );
    for (const room of [12, 100]) {
      const line = (await trend({ points: room }))[0]?.points ?? [];
      expect(line.length).toBeLessThanOrEqual(room);
      expect([line[0]?.at, line.at(-2)?.at, line.at(-1)?.at]).toEqual([0, 2198, 2199].map(timeOf));
      expect(Math.max(...line.map(({ value }) => value ?? 0))).toBe(Math.max(...costs.values()));
    }
  }

  await summarizeNewPoints(ctx);
  expect(await ctx.db.pointSummary.count()).toBe(4);
  await check();

  for (const [n, cost] of [
    [300.5, 70],
    [1200, 80],
  ] as const) {
    await scout.api.reports.create.mutate(report(n, cost));
    costs.set(n, cost);
  }
  await owner.api.reports.delete.mutate({ id: spike });
  costs.delete(777);
  expect(await ctx.db.pointSummary.count()).toBe(1);
  await check();
  await summarizeNewPoints(ctx);
  expect(await ctx.db.pointSummary.count()).toBe(4);
  await check();
}, 60_000);

test("a total is in whole currency, and cents of no currency never join two", async () => {
  const { scout, owner } = await setUp();
  const totals = async () =>
    (await owner.api.series.totals.query({ metric: "cost" })).totals.map(({ unit, value }) => [unit, value]);
  await file(scout, { cost_cents: 450 }, { subject: "a" });
  await file(scout, { cost_usd: 2 }, { subject: "b" });
  expect(await totals()).toEqual([["$", 6.5]]);

  await file(scout, { cost: "€7" }, { subject: "c" });
  expect(await totals()).toEqual([
    ["$", 2],
    ["€", 7],
    ["cents", 450],
  ]);
});
