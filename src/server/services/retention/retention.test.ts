import { once } from "node:events";
import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { serve, team, type Team } from "#test/server";
import { DAY, HOUR } from "@/core/time";
import { setRetention } from "./setting";
import { sweep } from "./sweep";

/** Time passes as it does for a running server, which sweeps as it goes. */
async function runFor(days: number, clock: ReturnType<typeof stoppedClock>, { ctx }: Team) {
  for (let day = 0; day < days; day++) {
    clock.advance(DAY);
    await sweep(ctx);
  }
}

test("reports go after 90 days unless pinned, and the sweep is audited once", async () => {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { scout, owner, admin, ctx } = server;
  const { receipts } = await scout.api.reports.createMany.mutate({ reports: Array(450).fill(aReport()) });
  const pinned = receipts[7]?.report_id ?? "";
  await owner.api.reports.pin.mutate({ id: pinned, pinned: true });

  await runFor(90, clock, server);
  expect(await ctx.db.report.count()).toBe(450);
  await runFor(1, clock, server);

  expect((await owner.api.reports.list.query({ search: "report" })).reports).toMatchObject([{ id: pinned }]);
  expect(await ctx.db.seriesPoint.count()).toBe(1);
  expect((await admin.api.admin.audit.query({ action: "retention" })).entries).toMatchObject([
    { action: "retention.sweep", detail: { removed: 449, days: 90 } },
  ]);
});

test("a start that forgets the setting keeps the longer history", async () => {
  const first = await team({ env: { DEBRIEF_RETENTION_DAYS: "0" } });
  await expect(first.admin.api.admin.setRetention.mutate({ days: 30 })).rejects.toThrow(
    "DEBRIEF_RETENTION_DAYS",
  );
  await first.stop();

  const second = await serve({ env: { ...first.env, DEBRIEF_RETENTION_DAYS: "" } });
  const admin = await second.person("second", "admin");
  expect(await admin.api.admin.retention.query()).toMatchObject({ days: 0, set_by_environment: false });
});

test("a server sweeps when it starts", async () => {
  const clock = stoppedClock();
  const first = await team({ clock, env: { DEBRIEF_RETENTION_DAYS: "1" } });
  await first.scout.api.reports.create.mutate(aReport());
  await first.stop();

  clock.advance(2 * DAY);
  const { ctx } = await serve({ clock, env: first.env, jobs: ["retention"] });
  await eventually(async () => expect(await ctx.db.report.count()).toBe(0));
});

test("after a jump of the clock, sweeping waits a day and admins are told why", async () => {
  const clock = stoppedClock();
  const { scout, admin, ctx } = await team({ clock });
  await scout.api.reports.create.mutate(aReport());
  await sweep(ctx);

  clock.advance(400 * DAY);
  expect(await sweep(ctx)).toBe(0);
  clock.advance(23 * HOUR);
  expect(await sweep(ctx)).toBe(0);
  expect((await admin.api.admin.retention.query()).paused).toContain(
    "more than a week after the last sweep on 2027-01-04",
  );

  clock.advance(HOUR);
  expect(await sweep(ctx)).toBe(1);
  expect((await admin.api.admin.retention.query()).paused).toBeNull();
});

test("a clock that is put right within the day costs nothing", async () => {
  const clock = stoppedClock();
  const { scout, admin, ctx } = await team({ clock });
  await scout.api.reports.create.mutate(aReport());
  await sweep(ctx);

  for (const jump of [400 * DAY, -400 * DAY]) {
    clock.advance(jump);
    expect(await sweep(ctx)).toBe(0);
  }
  expect((await admin.api.admin.retention.query()).paused).toBeNull();
});

test("a sweep stops when retention is lengthened while it runs", async () => {
  const clock = stoppedClock();
  const { scout, ctx } = await team({ clock });
  await scout.api.reports.createMany.mutate({ reports: Array(1000).fill(aReport()) });
  await setRetention(ctx, 1);
  clock.advance(2 * DAY);

  const lengthened = once(ctx.events, "notices").then(() => setRetention(ctx, 90));
  await Promise.all([sweep(ctx), lengthened]);
  expect(await ctx.db.report.count()).toBeGreaterThanOrEqual(600);
});
