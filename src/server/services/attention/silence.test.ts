import { describe, expect, test, vi } from "vitest";
import { stoppedClock } from "#test/clock";
import { file as fileAs } from "#test/series";
import { team } from "#test/server";
import { findingOf } from "@/core/attention/sentences";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { excuseDowntime, openDueItems } from "./sweep";

/** One series, on a server whose clock stands at 09:00 on 4 January 2027 until it is moved. */
async function watched() {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { ctx, owner, scout } = server;
  const id = async () => (await ctx.db.series.findFirstOrThrow()).id;
  async function items(filters = {}) {
    await openDueItems(ctx);
    return (await owner.api.attention.list.query(filters)).items;
  }
  return {
    ...server,
    clock,
    id,
    items,
    file: (payload, more = {}) => fileAs(scout, payload, more),
    findings: async () => (await items()).map(findingOf),
    limit: async (rule) => owner.rest("POST", `/series/${await id()}/rules`, rule),
    schedule: async (schedule) => owner.api.attention.setSchedule.mutate({ id: await id(), ...schedule }),
    card: async () => (await owner.api.series.list.query({})).series[0],
    dismiss: async () => owner.api.attention.dismiss.mutate({ id: (await items())[0].id }),
  };
}

const on = (date: string) => ({ period_start: date, period_end: date });
const warning = (title: string) => ({ status: "warning", title });
const DAILY = { every_seconds: 86_400, grace_seconds: 3600 };

describe("a limit", () => {
  test("counts a list that was empty when it was set", async () => {
    const { file, limit, findings } = await watched();
    await file({ errors: [] });
    await limit({ metric: "errors", above: 0 });
    await file({ errors: ["db down", "timeout"] });
    expect(await findings()).toEqual(["Errors is 2, above its limit of 0"]);
  });

  test("tells the present in one item, and sends one alert", async () => {
    const { ctx, clock, owner, file, limit, items } = await watched();
    await file({ errors: 7 });
    await limit({ metric: "errors", above: 5 });
    const [{ id, opened_at }] = await items();
    clock.advance(HOUR);
    const report_id = await file({ errors: 500 });
    expect(await items({ report_id })).toMatchObject([
      {
        id,
        opened_at,
        report_id,
        message: "Errors is 500, above its limit of 5, since 09:00 UTC on 4 Jan — ops.health from scout",
      },
    ]);
    await file({ errors: 1 });
    expect(findingOf((await items())[0])).toBe(
      "Errors was 500, above its limit of 5, and is now back inside",
    );

    await owner.api.reports.delete.mutate({ id: report_id });
    expect(JSON.stringify(await ctx.db.attentionItem.findMany({ select: { message: true } }))).not.toContain(
      "500",
    );
  });

  test.for([
    [{ failures: 9 }, "Cost is missing, so the limit “above $5” cannot be checked"],
    [{ cost: "n/a" }, "Cost came as “n/a”, so the limit “above $5” cannot be checked"],
    [{ cost: "€9" }, "Cost came as “€9”, so the limit “above $5” cannot be checked"],
  ])("says once that it cannot be checked against %j", async ([payload, finding]) => {
    const { file, limit, findings, dismiss } = await watched();
    await file({ cost: "$1" });
    await limit({ metric: "cost", above: 5 });
    await file(payload);
    await file(payload);
    expect(await findings()).toEqual([finding]);
    await dismiss();
    await file(payload);
    expect(await findings()).toEqual([]);
    await file({ cost: "$9" });
    expect(await findings()).toEqual(["Cost is $9, above its limit of $5"]);
  });

  test("can be pointed at another field, or told that missing means zero", async () => {
    const { owner, id, file, limit, items, findings } = await watched();
    await file({ errors: 1 });
    await limit({ metric: "errors", above: 5 });
    await file({ failures: 9 });
    const [{ rule_id, limit_state }] = await items();
    expect(limit_state).toBe("unchecked");
    const change = async (body) => owner.rest("PATCH", `/series/${await id()}/rules/${rule_id}`, body);

    await change({ missing_is_zero: true });
    expect(await findings()).toEqual([]);
    expect((await change({ metric: "failure_count" })).status).toBe(400);
    await change({ metric: "failures" });
    expect(await findings()).toEqual(["Failures is 9, above its limit of 5"]);
  });

  test("that counts a missing number as zero counts nothing else so", async () => {
    const { file, limit, findings } = await watched();
    await file({ jobs: { failed: 1 } });
    await limit({ metric: "failed", above: 5, missing_is_zero: true });
    for (const [jobs, sent] of [
      [{ failed: "many" }, "many"],
      [{ Failed: "unknown" }, "unknown"],
      [{ failed: true }, "true"],
      [{ failed: { db: "down" } }, "down"],
      ["could not connect", "could not connect"],
    ]) {
      await file({ jobs });
      expect(await findings()).toEqual([expect.stringContaining(`came as “${sent}”, so the limit`)]);
    }
    for (const jobs of [{ passed: 3 }, { failed: null }, { failed: "" }, { failed: "none" }]) {
      await file({ jobs });
      expect(await findings()).toEqual([]);
    }
  });

  test("quotes a number as it was written, and stops calling it present once it cannot be read", async () => {
    const { file, limit, findings } = await watched();
    await file({ duration: "2m 3s" });
    await limit({ metric: "duration", above: 300 });
    for (const duration of ["7m 18s", "2 hours"]) {
      await file({ duration });
      expect(await findings()).toEqual([`Duration is ${duration}, above its limit of 300 s`]);
    }
    await file({ elapsed: "3 s" });
    expect(await findings()).toEqual([
      "Duration is missing, so the limit “above 300 s” cannot be checked",
      "Duration was 2 hours, above its limit of 300 s, and cannot be read now",
    ]);
  });

  test("is not crossed by an error of rounding", async () => {
    const { file, limit, findings } = await watched();
    await file({ load: 0.1 + 0.2 });
    await limit({ metric: "load", above: 0.3 });
    expect(await findings()).toEqual([]);
    await file({ load: 0.3000001 });
    expect(await findings()).toHaveLength(1);
  });

  test("is checked after a deletion against the report before, not one from a clock that was ahead", async () => {
    const { owner, clock, file, limit, findings } = await watched();
    clock.advance(365 * DAY);
    await file({ errors: 1 });
    clock.advance(-365 * DAY);
    await limit({ metric: "errors", above: 5 });
    await file({ errors: 900 });
    for (const id of [await file({ errors: 1 }), await file({ errors: 2 })])
      await owner.api.reports.delete.mutate({ id });
    expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
  });

  test("is checked again when the reports that came after are deleted", async () => {
    const { owner, file, limit, findings } = await watched();
    await file({ errors: 900 });
    await limit({ metric: "errors", above: 5 });
    for (const id of [await file({ errors: 1 }), await file({ errors: 2 })])
      await owner.api.reports.delete.mutate({ id });
    expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
  });
});

describe("a limit on rows", () => {
  const endpoints = (latencies: object) => ({
    endpoints: Object.entries(latencies).map(([endpoint, latency_ms]) => ({ endpoint, latency_ms })),
  });

  test("makes one item of many rows, and a dismissal covers only those", async () => {
    const { file, limit, findings, dismiss } = await watched();
    await file(endpoints({ a: 1, b: 2, c: 3, d: 4, e: 5 }));
    expect((await limit({ metric: "latency_ms", row: "*", above: 500 })).body).toMatchObject({
      block: "endpoints",
      row: "*",
      unit: "ms",
    });
    await file(endpoints({ a: 600, b: "1.2 s", c: 700, d: 501, e: 500 }));
    expect(await findings()).toEqual([
      "Latency is above 500 ms in 4 rows: b (1.2 s), c (700 ms), a (600 ms) and 1 more",
    ]);
    await dismiss();
    await file(endpoints({ e: 5, a: 900, b: 900, c: 3, d: 4 }));
    expect(await findings()).toEqual([]);
    await file(endpoints({ a: 1, b: 2, c: 3, d: 4, e: 800 }));
    expect(await findings()).toEqual(["Latency of e is 800 ms, above its limit of 500 ms"]);
  });

  test("is still checked in a column of mostly text, and never counts text as zero", async () => {
    const { file, limit, findings } = await watched();
    await file(endpoints({ a: 1, b: 2, c: 3 }));
    await limit({ metric: "latency", row: "*", above: 500, missing_is_zero: true });
    await file(endpoints({ a: null, b: null, c: null }));
    expect(await findings()).toEqual([]);
    await file({ endpoints: "could not connect" });
    expect(await findings()).toEqual([expect.stringMatching(/^Latency came as “could not connect”/)]);
    await file(endpoints({ a: "timeout", b: "timeout", c: 900 }));
    expect(await findings()).toEqual([
      "Latency of c is 900 ms, above its limit of 500 ms",
      expect.stringMatching(/^Latency of a came as “timeout” \(and 1 other row/),
    ]);
  });

  test("on one row follows it, and says when it or its table is gone", async () => {
    const { file, limit, findings } = await watched();
    await file(endpoints({ Lógin: 100, Search: 900 }));
    expect((await limit({ metric: "Latency", row: "Logn", above: 500 })).body.message).toContain('"Lógin"');
    expect((await limit({ metric: "Latency", block: "hosts", row: "*", above: 5 })).body.message).toContain(
      '"endpoints"',
    );
    expect((await limit({ metric: "Latency", block: "endpoints", above: 500 })).status).toBe(400);
    await limit({ metric: "Latency", row: "lo\u0301gin", above: 500 });
    expect(await findings()).toEqual([]);

    await file(endpoints({ Search: 900, Cart: 1 }));
    expect(await findings()).toEqual([expect.stringContaining("The row “Lógin” is missing")]);
    await file({ note: "Nothing was measured" });
    expect(await findings()).toEqual([expect.stringContaining("The table with Latency is missing")]);
    await file({ data: endpoints({ Search: 900, Lógin: 700 }) });
    expect(await findings()).toEqual(["Latency of Lógin is 700 ms, above its limit of 500 ms"]);
  });

  test("finds the one row among 20,000, and is met by an empty list", async () => {
    const { file, limit, findings } = await watched();
    const leads = (size: number) => ({
      leads: Array.from({ length: size }, (_, n) => ({
        company: `Company ${n}`,
        score: n === 19_000 ? 95 : 50,
      })),
    });
    await file(leads(2));
    await file(leads(0));
    await limit({ metric: "score", row: "*", above: 90 });
    expect(await findings()).toEqual([]);
    await file(leads(20_000));
    expect(await findings()).toEqual(["Score of Company 19000 is 95, above its limit of 90"]);
  });
});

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

describe("a flagged item", () => {
  test("shows the newest report, and lists the others until they are deleted", async () => {
    const { ctx, owner, file, items } = await watched();
    const ids = [];
    for (const title of ["One failed", "Two failed", "Three failed"])
      ids.push(await file({}, warning(title)));
    const titles = async () =>
      (await items()).flatMap((item) => [
        item.report_count,
        findingOf(item),
        ...item.other_reports.map((each) => each.title),
      ]);
    expect(await titles()).toEqual([3, "Three failed", "Two failed", "One failed"]);
    expect(await items({ report_id: ids[0] })).toHaveLength(1);

    for (const id of [ids[2], ids[0]]) await owner.api.reports.delete.mutate({ id });
    expect(await titles()).toEqual([1, "Two failed"]);
    const stored = JSON.stringify([await ctx.db.attentionItem.findMany(), await ctx.db.series.findMany()]);
    expect(stored).not.toMatch(/(One|Three) failed/);
  });

  test("goes by a report's first words where the title is the same when all is well", async () => {
    const { file, findings, dismiss } = await watched();
    await file({ note: "All is well" }, { title: "Nightly check, 3 Jan" });
    await file({ note: "The API was down for 3 min" }, warning("Nightly check"));
    expect(await findings()).toEqual(["The API was down for 3 min (Nightly check)"]);
    await dismiss();
    await file({ note: "The API was down for 4 min" }, warning("Nightly check"));
    expect(await findings()).toEqual([]);
    await file({ checks: 4, problem: "The certificate expires tomorrow" }, warning("Nightly check"));
    expect(await findings()).toEqual(["The certificate expires tomorrow (Nightly check)"]);
  });

  test("stays snoozed for the same trouble, and not for another", async () => {
    const { owner, file, items, findings } = await watched();
    await file({}, warning("Down for 3 min"));
    await owner.api.attention.snooze.mutate({ id: (await items())[0].id });
    await file({}, warning("Down for 4 min"));
    expect(await findings()).toEqual([]);
    await file({}, warning("The certificate expires tomorrow"));
    expect(await findings()).toEqual(["The certificate expires tomorrow"]);
  });

  test("once dismissed, comes back for another trouble and not for the same, and says who dismissed it", async () => {
    const { owner, file, schedule, items, findings, dismiss } = await watched();
    await file({}, warning("Backup was skipped for 3 days"));
    await schedule(DAILY);
    await dismiss();
    await file({}, warning("Backup was skipped for 4 days"));
    expect(await findings()).toEqual([]);
    await file({}, warning("The certificate expires tomorrow"));
    expect(await findings()).toEqual(["The certificate expires tomorrow"]);
    expect(await items({ state: "closed" })).toMatchObject([{ dismissed_by: owner.email }]);
  });
});

test("undoing an archive opens its items again, but not one that was dismissed", async () => {
  const { clock, owner, id, file, limit, schedule, items, findings, dismiss } = await watched();
  await file({ errors: 9 }, warning("Backup was skipped"));
  await dismiss();
  await limit({ metric: "errors", above: 5 });
  await schedule(DAILY);
  clock.advance(2 * DAY);
  const before = await findings();
  expect(before).toHaveLength(2);

  await owner.api.series.archive.mutate({ id: await id(), archived: true });
  expect(await findings()).toEqual([]);
  await owner.api.series.archive.mutate({ id: await id(), archived: false });
  expect(await findings()).toEqual(before);
  expect(await items({ state: "closed" })).toMatchObject([{ kind: "flagged" }]);
});

test.for(["open", "dismissed", "dismissed and pruned"])(
  "items that 0.1.0 left %s carry over, with no new one",
  async (fate) => {
    const { ctx, clock, id, file, limit, items, findings } = await watched();
    const report_id = await file({ errors: 9 }, warning("Backup was skipped"));
    const { body: rule } = await limit({ metric: "errors", above: 5 });
    const [crossed, flagged] = await items();

    // The series and its items, as 0.1.0 stored them.
    const at = +clock.now();
    const calendar = { since: at / HOUR, day: Math.floor(at / DAY), days: [512] };
    const memory = {
      rhythm: { last: at, runStart: at, gaps: [], every: null, uneven: false, streak: 0, calendar },
      ...{ turn: 1, newest: { at, period: null, version: 1 }, tables: [], due: null },
      metrics: [{ label: "Errors", turn: 1, recent: "34##%", extremes: "34###34###" }],
      open: [
        { id: flagged.id, cause: "flagged", severity: "warning", at },
        { id: crossed.id, cause: `rule:${rule.id}`, severity: "warning", at },
      ],
    };
    const rules = [{ id: rule.id, metric: "Errors", above: 5, below: null, unit: null }];
    const where = { id: await id() };
    await ctx.db.write(async (tx) => {
      await tx.series.update({
        where,
        data: { memory: JSON.stringify(memory), rules: JSON.stringify(rules) },
      });
      const message = "ops.health from scout reports a warning: “Backup was skipped”";
      await tx.attentionItem.update({ where: { id: flagged.id }, data: { message, report_id } });
      const unknown = { rule_id: null, limit_state: null, report_count: null, report_ids: null };
      const closing = fate === "open" ? {} : { closed_at: clock.now(), resolution: "dismissed" };
      await tx.attentionItem.updateMany({ data: { ...unknown, ...closing } });
      if (fate === "dismissed and pruned") await tx.attentionItem.deleteMany();
    });

    for (const errors of [10, 11]) await file({ errors }, warning("Backup was skipped"));
    expect(await items()).toMatchObject(
      fate === "open"
        ? [
            { id: crossed.id, rule_id: rule.id },
            { id: flagged.id, report_count: 3 },
          ]
        : [],
    );
    await file({ errors: 12 }, warning("The certificate expires tomorrow"));
    expect(await findings()).toContain("The certificate expires tomorrow");
  },
);

test("a large payload is never read again while a write is open, which would hold up filing", async () => {
  const { ctx, owner, id, file, limit, findings } = await watched();
  const log = "A line of a long log. ".repeat(4000);
  await file({ errors: 900, log });
  const last = await file({ errors: 1, log });

  const run = ctx.workers.run.bind(ctx.workers);
  const reads = vi.spyOn(ctx.workers, "run").mockImplementation(async (...task) => {
    // A write inside another is refused.
    await ctx.db.write(async () => {});
    return run(...task);
  });
  expect((await limit({ metric: "errors", above: 5 })).status).toBe(201);
  await owner.api.reports.delete.mutate({ id: last });
  for (const archived of [true, false]) await owner.api.series.archive.mutate({ id: await id(), archived });
  expect(reads).toHaveBeenCalledTimes(3);
  expect(await findings()).toEqual(["Errors is 900, above its limit of 5"]);
});

test("a number is unusual in whatever unit it comes", async () => {
  const { clock, file, findings } = await watched();
  for (let hour = 0; hour < 12; hour++) {
    await file({ duration: `${800 + hour} ms` });
    clock.advance(HOUR);
  }
  await file({ duration: "45 s" });
  expect(await findings()).toEqual(["Duration is 45 s; it is usually 0.8 s to 0.811 s"]);
});
