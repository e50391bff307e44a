import { describe, expect, test } from "vitest";
import { catchingUp, down } from "#test/catch-up";
import { file } from "#test/series";
import { HOUR } from "@/core/time";

describe("the catch_up tool", () => {
  test("covers a day of twelve agents, one of which reports every minute, in 6,000 characters", async () => {
    const { clock, owner, scout, agent } = await catchingUp();
    const chief = await agent("chief-of-staff", owner, { read_fleet: true });
    const fleet = await Promise.all(
      Array.from({ length: 11 }, (_, n) => agent(`regional-sales-${n}`, owner)),
    );
    const fileAll = (shift: number) =>
      Promise.all(
        fleet.map((each, n) =>
          file(
            each,
            {
              open_deals: 10 + shift * n,
              pipeline_usd: 120_000 + shift * 31_000,
              won: shift,
              lost: 2 * shift,
            },
            {
              report_type: "sales.weekly_pipeline",
              title: "The pipeline for this week, by stage and by owner",
              status: shift && n < 2 ? "warning" : "ok",
            },
          ),
        ),
      );
    await fileAll(0);
    clock.advance(HOUR);
    for (let hour = 0; hour < 24; hour++) {
      const reports = Array.from({ length: 60 }, (_, minute) => ({
        report_type: "ops.uptime",
        payload: { up: 3 },
        ...(hour === 20 && minute < 12 ? down : { title: "All 3 endpoints up" }),
      }));
      await scout.api.reports.createMany.mutate({ reports });
      clock.advance(HOUR);
    }
    await fileAll(1);

    const { text, body } = await chief.tool("catch_up");
    expect(text.length).toBeLessThanOrEqual(6000);
    expect(body.next_cursor).toBeNull();
    expect(body.note).toBeUndefined();
    expect((await scout.tool("catch_up")).body.note).toMatch(/only your own reports/);
    expect([body.open.length, body.series.length]).toEqual([2, 12]);
    expect(body.closed).toMatchObject([
      { agent_name: "scout", message: "Checkout is down", resolution: "recovered" },
    ]);
    expect(body.series.at(-1)).toMatchObject({
      agent_name: "scout",
      report_count: 1440,
      flagged_count: 12,
      routine: true,
    });
    expect((await chief.tool("catch_up", { hours: "0.5" })).body.series).toHaveLength(11);
  });

  test("keeps to that size however much there is to say, and its cursor reaches the rest", async () => {
    const { scout } = await catchingUp();
    const reports = Array.from({ length: 45 }, (_, n) => ({
      ...{ report_type: "ops.health", subject: `${n} ${"far ".repeat(25)}`, title: '"Down" '.repeat(40) },
      ...{ status: "error" as const, payload: { n } },
    }));
    await scout.api.reports.createMany.mutate({ reports });

    const pages = [await scout.tool("catch_up")];
    for (let cursor; (cursor = pages.at(-1)?.body.next_cursor);)
      pages.push(await scout.tool("catch_up", { cursor }));

    for (const { text } of pages) expect(text.length).toBeLessThanOrEqual(6000);
    expect(pages[0]?.body.open.length + pages[0]?.body.more_open).toBe(45);
    expect(
      pages
        .flatMap(({ body }) => body.series)
        .map(({ subject }) => parseInt(subject))
        .sort((a, b) => a - b),
    ).toEqual([...reports.keys()]);
  });
});
