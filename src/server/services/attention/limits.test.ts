import { describe, expect, test, vi } from "vitest";
import { watched } from "#test/watched-series";
import { findingOf } from "@/core/attention/sentences";
import { DAY, HOUR } from "@/core/time";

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

  test("can be set on a row with the longest name", async () => {
    const { file, limit, findings } = await watched();
    const name = "/".padEnd(300, "path/");
    await file(endpoints({ [name]: 900, b: 2, c: 3 }));
    expect((await limit({ metric: "latency", row: name, above: 500 })).status).toBe(201);
    expect(await findings()).toEqual([expect.stringContaining("900 ms")]);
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
