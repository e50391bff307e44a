import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { visitorOf } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { file, seriesIdOf } from "#test/series";
import { team } from "#test/server";
import { MOST_NUMBERS } from "@/core/my-numbers/limits";
import { SpanSum } from "@/core/my-numbers/sum";
import { DAY, HOUR } from "@/core/time";
import { summaryOf } from "@/core/trends/summary";
import { openDueItems } from "@/server/services/attention/sweep";
import { sweep } from "@/server/services/retention/sweep";

async function setUp(start?: string) {
  const clock = stoppedClock(start);
  const server = await team({ clock });
  const { owner, scout } = server;
  const { myNumbers } = owner.api;
  const list = async (timezone?: string) => (await myNumbers.list.query({ timezone })).numbers;
  return {
    ...server,
    clock,
    myNumbers,
    list,
    first: async (timezone?: string) => (await list(timezone))[0],
    async add(number: object, payload: object, more = {}) {
      const series_id = await seriesIdOf(owner, await file(scout, payload as never, more));
      return { series_id, ...(await myNumbers.add.mutate({ series_id, metric: "", ...number })) };
    },
  };
}

const onDay = (date: string) => ({ period_start: date, period_end: date });
const bill = (ec2: number, s3: number) => ({
  services: [
    { service: "EC2", cost_usd: ec2 },
    { service: "S3", cost_usd: s3 },
    { service: "Total", cost_usd: ec2 + s3 },
  ],
});

describe("the latest value", () => {
  test("of a tile follows its field through new spellings, units, backfills and deletions", async () => {
    const { add, first, scout, owner, clock } = await setUp();
    await add({ metric: "Latency" }, { latency_ms: 800 });
    clock.advance(HOUR);
    const second = await file(scout, { data: { latencySeconds: 0.9 } });
    expect(await first()).toMatchObject({
      name: "Latency",
      value: 0.9,
      unit: "s",
      before: 0.8,
      chart: [0.8, 0.9],
    });

    await file(scout, { latency_ms: 700 }, onDay("2027-01-01"));
    await owner.api.reports.delete.mutate({ id: second });
    expect(await first()).toMatchObject({ value: 800, unit: "ms", before: 700, caveat: null });
  });

  test("of a row, and of a column's total without the table's own", async () => {
    const { add, list, myNumbers, scout, clock } = await setUp();
    const { series_id } = await add({ block: "services", row: "EC2", metric: "cost_usd" }, bill(400, 20));
    await myNumbers.add.mutate({ series_id, block: "services", metric: "cost_usd" });
    const again = { series_id, block: "services", row: " ec2", metric: "Cost" };
    expect(await myNumbers.add.mutate(again)).toMatchObject({ added: false });
    clock.advance(HOUR);
    await file(scout, bill(446, 30));
    expect(await list()).toMatchObject([
      { name: "EC2: Cost", value: 446, before: 400, unit: "$" },
      { name: "Cost, total", value: 476, before: 420, unit: "$" },
    ]);
  });

  test("of a long table's total counts every row", async () => {
    const { add, first } = await setUp();
    const orders = Array.from({ length: 5000 }, (_, at) => ({ order_id: `A-${at}`, amount_usd: 0.1 }));
    await add({ block: "orders", metric: "amount_usd" }, { orders });
    expect(await first()).toMatchObject({ value: 500 });
  });

  test("of a total across series keeps to one currency, and leaves out archived series", async () => {
    const { myNumbers, first, scout, owner } = await setUp();
    await file(scout, { cost: "$10" }, { subject: "a" });
    await file(scout, { cost: "$12" }, { subject: "a" });
    await file(scout, { cost: "€99" }, { subject: "b" });
    const third = await file(scout, { cost: "$5" }, { subject: "c" });
    await myNumbers.add.mutate({ report_type: "ops.health", metric: "cost", unit: "$" });
    expect(await first()).toMatchObject({ value: 17, before: 10, unit: "$", series_id: null });

    await owner.api.series.archive.mutate({ id: await seriesIdOf(owner, third), archived: true });
    expect(await first()).toMatchObject({ value: 12 });
  });
});

test.each(["latest", "month"] as const)(
  "in a total (%s), cents of no currency join only the one currency",
  async (show) => {
    const { myNumbers, list, scout } = await setUp();
    const add = (unit: string) =>
      myNumbers.add.mutate({ report_type: "ops.health", metric: "cost", unit, show });
    await file(scout, { cost: "$10" }, { subject: "a" });
    await file(scout, { cost_cents: 250 }, { subject: "b" });
    await add("$");
    expect(await list()).toMatchObject([{ value: 12.5 }]);

    await file(scout, { cost: "€7" }, { subject: "c" });
    await add("€");
    await add("cents");
    expect(await list()).toMatchObject([{ value: 10 }, { value: 7 }, { value: 250 }]);
  },
);

describe("a sum", () => {
  test("begins at the reader's midnight, and is compared with the same time the day before", async () => {
    const { add, first, scout, clock } = await setUp("2027-01-03T09:00:00Z");
    await add({ metric: "sales", show: "today" }, { sales: 1 });
    for (const [time, sales] of [
      ["03T20:00", 20],
      ["04T02:00", 300],
      ["04T09:30", 4000],
    ] as const) {
      clock.set(`2027-01-${time}:00Z`);
      await file(scout, { sales });
    }
    expect(await first()).toMatchObject({ value: 4300, before: 1, chart: [21, 4300] });
    expect(await first("America/Los_Angeles")).toMatchObject({ value: 4000, before: 1 });

    clock.set("2027-01-05T00:00:01Z");
    expect(await first()).toMatchObject({ value: null, before: null });
  });

  test("of reports for dates counts a correction once, and is compared day for day", async () => {
    const { add, first, scout } = await setUp("2027-01-06T09:00:00Z");
    await add({ row: "EC2", metric: "cost", show: "week" }, bill(1, 5), onDay("2026-12-28"));
    for (const [date, cost] of [
      ["2026-12-29", 2],
      ["2026-12-30", 50],
      ["2027-01-04", 3],
      ["2027-01-05", 9],
      ["2027-01-05", 4],
    ] as const)
      await file(scout, bill(cost, 5), onDay(date));
    expect(await first()).toMatchObject({ value: 7, before: 3 });
  });

  test("of a row follows the clock, backfills, deletions and corrections of earlier days", async () => {
    const { add, first, scout, owner, clock } = await setUp("2027-01-04T08:00:00Z");
    const fileAt = (time: string, cost: number, more = {}) => {
      clock.set(`2027-01-${time}:00Z`);
      return file(scout, bill(cost, 0), more);
    };
    await add({ row: "EC2", metric: "cost", show: "week" }, bill(1, 0));
    for (const time of ["04T09:00", "06T08:00", "06T10:00", "06T12:00"]) await fileAt(time, 1);
    const mistake = await fileAt("11T08:00", 10);
    await fileAt("11T09:00", 10);
    const running = { period_start: "2027-01-12", period_end: "2027-01-31" };
    await fileAt("12T09:00", 100, running);
    await fileAt("13T09:00", 1000);
    expect(await first()).toMatchObject({ value: 1120, before: 3, chart: [2, 3, 20, 100, 1000] });
    await fileAt("13T11:00", 1000);
    expect(await first()).toMatchObject({ value: 2120, before: 4 });

    await owner.api.reports.delete.mutate({ id: mistake });
    expect(await first()).toMatchObject({ value: 2110 });
    await fileAt("13T11:01", 5, onDay("2027-01-11"));
    expect(await first()).toMatchObject({ value: 2115 });
    await fileAt("13T11:02", 300, running);
    expect(await first()).toMatchObject({ value: 2315 });
  });

  test("of a row says so if some of its reports have expired, and is not compared with part of a span", async () => {
    const { add, first, scout, admin, clock, ctx } = await setUp("2027-01-01T08:00:00Z");
    await admin.api.admin.setRetention.mutate({ days: 30 });
    await add({ row: "EC2", metric: "cost", show: "month" }, bill(1, 0));
    const pass = async (days: number) => {
      for (let left = days; left > 0; left--) {
        clock.advance(DAY + 1);
        await file(scout, bill(1, 0));
        await sweep(ctx);
      }
    };
    await pass(30);
    expect(await first()).toMatchObject({ value: 30, caveat: "expired" });
    await pass(25);
    expect(await first()).toMatchObject({ value: 25, before: null, caveat: null });
  });

  test("says so if it leaves out another currency", async () => {
    const { add, first, scout, myNumbers } = await setUp();
    await add({ metric: "cost", show: "month" }, { cost: "€7" });
    await file(scout, { cost: "$5" });
    expect(await first()).toMatchObject({ value: 5, unit: "$", caveat: "other_units" });
    expect((await myNumbers.list.query({ sums: false })).numbers).toMatchObject([{ value: null }]);
  });

  test("is that of the reports which the reader's own calendar puts in the month", async () => {
    const now = Date.parse("2027-03-31T12:00:00Z");
    const reports = fc.array(fc.tuple(fc.integer({ min: now - 70 * DAY, max: now }), fc.nat(99)));
    const zones = fc.constantFrom("UTC", "Europe/Berlin", "America/Los_Angeles", "Asia/Kathmandu");
    const wanted = { field: "n", path: "n" };
    const property = fc.asyncProperty(reports, zones, async (filed, timeZone) => {
      const sum = new SpanSum(wanted, "month", now, timeZone);
      await sum.add(
        (async function* () {
          for (const [time, value] of filed.toSorted(([a], [b]) => b - a)) {
            const metrics = [{ ...wanted, label: "N", kind: "number" as const, value, unit: null }];
            const summary = summaryOf({ report_seq: 1, at: new Date(time), period: null, metrics });
            if (sum.calendar.overlap(summary) !== "none") yield summary;
          }
        })(),
      );
      const inMarch = filed.filter(([time]) =>
        new Date(time).toLocaleDateString("sv", { timeZone }).startsWith("2027-03"),
      );
      expect(sum.figure.value).toBe(
        inMarch.length > 0 ? inMarch.reduce((all, [, value]) => all + value, 0) : null,
      );
    });
    await fc.assert(property, { seed: 23, numRuns: 60 });
  });
});

describe("a number that cannot be trusted says so", () => {
  test("when the latest report lacks it, or none has come for a week", async () => {
    const { add, first, scout, clock } = await setUp();
    await add({ metric: "errors" }, { errors: 3 });
    clock.advance(8 * DAY);
    expect(await first()).toMatchObject({ value: 3, caveat: "stale" });
    await file(scout, { api: { errors: 70 } });
    expect(await first()).toMatchObject({ value: 3, before: null, caveat: "missing" });
  });

  test("while its series is late, even if that alert was dismissed", async () => {
    const { add, first, scout, owner, clock, ctx } = await setUp();
    const { series_id } = await add({ metric: "errors" }, { errors: 3 });
    await owner.rest("PUT", `/series/${series_id}/schedule`, { every_seconds: 3600 });
    clock.advance(5 * HOUR);
    await openDueItems(ctx);
    expect(await first()).toMatchObject({ caveat: "late" });

    const { items } = await owner.api.attention.list.query();
    await owner.api.attention.dismiss.mutate({ id: items[0]?.id ?? "" });
    expect(await first()).toMatchObject({ caveat: "late" });
    await file(scout, { errors: 4 });
    expect(await first()).toMatchObject({ value: 4, caveat: null });
  });
});

test("a number is gone once its share ends, and a total then leaves that agent out", async () => {
  const { owner, colleague, scout, agent } = await setUp();
  const series_id = await seriesIdOf(owner, await file(scout, { cost: 40 }));
  await file(await agent("own", colleague), { cost: 2 });
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const { myNumbers } = colleague.api;
  await myNumbers.add.mutate({ series_id, metric: "cost" });
  await myNumbers.add.mutate({ report_type: "ops.*", metric: "cost" });
  expect((await myNumbers.list.query()).numbers).toMatchObject([
    { value: 40, is_on_wall: false },
    { value: 42, is_on_wall: false },
  ]);

  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  expect((await myNumbers.list.query()).numbers).toMatchObject([{ value: 2, is_on_wall: true }]);
});

test("a wall shows only what its maker manages, whole, and names no agent or report", async () => {
  const { owner, colleague, scout, agent } = await setUp();
  const shared = await seriesIdOf(owner, await file(scout, { cost: 40 }, { status: "error" }));
  const reportId = await file(await agent("bookkeeper", colleague), { cost: 2 }, { status: "error" });
  const own = await seriesIdOf(colleague, reportId);
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const { myNumbers, links } = colleague.api;
  for (const source of [{ series_id: shared }, { series_id: own }, { report_type: "ops.health" }])
    await myNumbers.add.mutate({ ...source, metric: "cost" });

  const { text } = await visitorOf(await links.createWall.mutate({})).rest("GET", "/wall");
  expect(JSON.parse(text)).toMatchObject({ numbers: [{ name: "Cost", value: 2 }], attention: 1 });
  for (const word of ["bookkeeper", "scout", "ops.health", "Health", own, reportId])
    expect(text).not.toContain(word);
});

test("numbers are added once, up to a limit, and can be renamed, moved and removed", async () => {
  const { add, list, myNumbers } = await setUp();
  const payload = Object.fromEntries(Array.from({ length: MOST_NUMBERS + 1 }, (_, at) => [`n${at}`, at]));
  const { series_id, id } = await add({ metric: "n0" }, payload);
  expect(await myNumbers.add.mutate({ series_id, metric: "N0" })).toMatchObject({ id, added: false });
  for (let at = 1; at < MOST_NUMBERS; at++) await myNumbers.add.mutate({ series_id, metric: `n${at}` });
  await expect(myNumbers.add.mutate({ series_id, metric: `n${MOST_NUMBERS}` })).rejects.toThrow(/Remove one/);
  await expect(myNumbers.add.mutate({ series_id, metric: "nope" })).rejects.toThrow(
    /no number "nope". Use one of/,
  );

  await myNumbers.update.mutate({ id, name: " Zero ", position: 2 });
  await myNumbers.remove.mutate({ id: (await list())[0]?.id ?? "" });
  expect((await list()).slice(0, 3)).toMatchObject([{ value: 2 }, { name: "Zero" }, { value: 3 }]);
});
