import { describe, expect, test } from "vitest";
import { DAILY, on, warning, watched } from "#test/watched-series";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { excuseDowntime, openDueItems } from "./sweep";

describe("a report's period", () => {
  test.for(["2027-01-04", "2027-01-03", "2028-01-04"])("of %s, after none, is current", async (date) => {
    const { file, limit, findings, card } = await watched();
    await file({ errors: 1 });
    await limit({ metric: "errors", above: 5 });
    const id = await file({ errors: 900 }, on(date));
    expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
    const { latest, sparks } = await card();
    expect([latest.id, sparks[0].values.at(-1)]).toEqual([id, 900]);
  });

  test("makes history only of an earlier one, and not while it is in the future", async () => {
    const { file, limit, findings } = await watched();
    await file({ errors: 1 }, on("2027-01-03"));
    await file({ errors: 1 }, on("2027-06-01"));
    await limit({ metric: "errors", above: 5 });
    await file({ errors: 800 }, on("2027-01-02"));
    expect(await findings()).toEqual([]);
    await file({ errors: 900 }, on("2027-01-04"));
    expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
  });

  test("long ago closes neither a late item nor today's warning", async () => {
    const { clock, file, schedule, items, card } = await watched();
    const id = await file({ errors: 1 }, warning("The disk is full"));
    await schedule(DAILY);
    clock.advance(2 * DAY);
    await file({ errors: 1 }, on("2026-11-04"));
    expect((await items()).map(({ kind }) => kind)).toEqual(["late", "flagged"]);
    expect((await card()).latest.id).toBe(id);
  });

  test("of yesterday ends the lateness of an agent that reports on yesterday, and a correction does not", async () => {
    const { clock, file, schedule, items } = await watched();
    await file({ errors: 1 }, on("2027-01-03"));
    await schedule(DAILY);
    clock.advance(DAY + 2 * HOUR);
    await file({ errors: 2 }, on("2027-01-03"));
    expect(await items()).toMatchObject([{ kind: "late" }]);
    await file({ errors: 1 }, on("2027-01-04"));
    expect(await items()).toEqual([]);
  });
});

describe("a correction", () => {
  const report = { report_type: "ops.health", title: "Health", ...on("2026-12-21") };

  test.for([
    { period_start: undefined, period_end: "21 Dec 2026" },
    { period_start: "2026-12-21T00:00:00Z", period_end: undefined },
    { period_start: "2026-12-21T00:00:00Z", period_end: "2026-12-21T23:59:59Z" },
    { period_start: "2026-12-21T00:00:00Z", period_end: "2026-12-22T00:00:00Z" },
    { period_start: "2026-12-21T00:00:00-08:00", period_end: "2026-12-21T23:59:59-08:00" },
  ])("is one when its period is spelled %j, and its receipt says of what", async (period) => {
    const { owner, scout, id } = await watched();
    const create = (more) => scout.api.reports.create.mutate({ ...report, ...more });
    const mistake = await create({ payload: { errors: 900 } });
    const next = await create({ payload: { errors: 2 }, ...on("2026-12-22") });
    const correction = await create({ payload: { errors: 9 }, ...period });
    expect([mistake, next, correction].map((each) => each.replaced_report_id)).toEqual([
      undefined,
      undefined,
      mistake.report_id,
    ]);
    const { metrics } = await owner.api.series.trend.query({ id: await id() });
    expect(metrics[0].points.map(({ value }) => value)).toEqual([9, 2]);
  });

  test("that gives only the start of its period is checked, and is the current report", async () => {
    const { file, limit, findings } = await watched();
    const period_start = "2027-01-04T07:00:00Z";
    await file({ errors: 1 }, { period_start, period_end: "2027-01-04T08:00:00Z" });
    await limit({ metric: "errors", above: 5 });
    await file({ errors: 900 }, { period_start });
    expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
  });

  test("is not made of an unrelated brief for the same day, within a batch too", async () => {
    const { owner, scout } = await watched();
    const { receipts } = await scout.api.reports.createMany.mutate({
      reports: [
        "Acme signed the renewal, and wants a call about seats on Thursday.",
        "Two candidates accepted. The office lease ends in March.",
        "Acme signed the renewal, and wants a call about seats on Friday.",
      ].map((markdown) => ({ ...report, title: "Daily brief", payload: { markdown } })),
    });
    expect(receipts.map((each) => each.replaced_report_id)).toEqual([
      undefined,
      undefined,
      receipts[0].report_id,
    ]);
    const ids = receipts.map((each) => each.report_id);
    expect(await Promise.all(ids.map((id) => owner.api.changes.place.query({ id })))).toMatchObject([
      { corrects: null, corrected_by: { id: ids[2] } },
      { corrects: null, corrected_by: null, corrects_previous: false, corrected_by_next: false },
      { corrects: { id: ids[0] }, corrected_by: null },
    ]);
  });
});

describe("lateness", () => {
  test("is put off by as long as the server was down, and only once", async () => {
    const { ctx, clock, file, schedule, items } = await watched();
    await file({ errors: 1 });
    await schedule(DAILY);
    const downFor = async (length: number) => {
      await openDueItems(ctx);
      clock.advance(length);
      await excuseDowntime(ctx);
    };
    clock.advance(DAY - 5 * MINUTE);
    await downFor(10 * MINUTE);
    clock.advance(HOUR);
    expect(await items()).toEqual([]);
    await downFor(10 * MINUTE);
    expect(await items()).toMatchObject([{ kind: "late" }]);
  });

  test("goes on after the server was started with its clock ahead", async () => {
    const { ctx, clock, file, schedule, items } = await watched();
    await file({ errors: 1 });
    await schedule(DAILY);
    clock.advance(365 * DAY);
    await excuseDowntime(ctx);
    clock.advance(-365 * DAY + 2 * DAY);
    expect(await items()).toMatchObject([{ kind: "late" }]);
  });

  test("and limits go on after a report was filed while the clock was ahead", async () => {
    const { clock, file, schedule, limit, items } = await watched();
    await file({ errors: 1 });
    await schedule(DAILY);
    await limit({ metric: "errors", above: 5 });
    await items();
    clock.advance(365 * DAY);
    await file({ errors: 1 }, on("2028-01-04"));
    clock.advance(-365 * DAY + 2 * DAY);
    expect(await items()).toMatchObject([{ kind: "late" }]);
    await file({ errors: 900 }, on("2027-01-06"));
    expect(await items()).toMatchObject([{ kind: "threshold" }]);
  });
});
