import { describe, expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { day, file, seriesIdOf } from "#test/series";
import { team } from "#test/server";

const health = { report_type: "ops.health", title: "Health" };

test("series are listed with their latest report, by agent or type, a page at a time", async () => {
  const { owner, scout, agent } = await team();
  await file(scout, { errors: 1 }, { subject: "eu" });
  const latest = await file(scout, { errors: 4 }, { subject: "eu" });
  await file(scout, { errors: 1 }, { subject: "東京" });
  await file(scout, { leads: 2 }, { report_type: "sales.leads" });
  await file(await agent("watch", owner), { errors: 0 });

  const { body: first } = await owner.rest("GET", "/series?report_type=ops.*&limit=2");
  const { body: second } = await owner.rest(
    "GET",
    `/series?report_type=ops.*&limit=2&cursor=${first.next_cursor}`,
  );
  expect([...first.series, ...second.series]).toMatchObject([
    {
      agent_name: "scout",
      subject: "eu",
      latest: { id: latest },
      sparks: [{ label: "Errors", values: [1, 4] }],
    },
    { agent_name: "scout", subject: "東京" },
    { agent_name: "watch", subject: null },
  ]);
  expect(second.next_cursor).toBeNull();
  expect((await owner.rest("GET", "/series?agent_name=watch")).body.series).toHaveLength(1);
  expect((await owner.rest("GET", "/series?cursor=nonsense")).status).toBe(400);
});

describe("a trend", () => {
  test("has each period once and in order, with gaps, and without deleted reports", async () => {
    const { owner, scout } = await team({ clock: stoppedClock() });
    await file(scout, { errors: 900 }, day(24));
    const correction = await file(scout, { errors: 9 }, day(24));
    const backfill = await file(scout, { errors: 1 }, day(21));
    const silent = await file(scout, { note: "probe failed" }, day(22));
    await owner.api.reports.delete.mutate({ id: await file(scout, { errors: 5 }, day(23)) });
    const id = await seriesIdOf(owner, backfill);

    const { body } = await owner.rest("GET", `/series/${id}/trend`);
    expect(body).toMatchObject({ by_day: true, metrics: [{ label: "Errors", unit: null }] });
    expect(body.metrics[0].points).toEqual([
      { at: "2026-12-21T00:00:00.000Z", date: "2026-12-21", value: 1, report_id: backfill },
      { at: "2026-12-22T00:00:00.000Z", date: "2026-12-22", value: null, report_id: silent },
      { at: "2026-12-24T00:00:00.000Z", date: "2026-12-24", value: 9, report_id: correction },
    ]);
    expect((await owner.api.series.trend.query({ id, since: "2026-12-23" })).metrics[0]?.points).toHaveLength(
      1,
    );
  });

  test("of many reports is thinned, keeps its spike, and fits get_trend's result", async () => {
    const { owner, scout } = await team({ clock: stoppedClock() });
    const payload = (n: number) =>
      Object.fromEntries([..."abcdefghij"].map((name) => [`load_${name}`, n === 333 ? 5000 : n % 9]));
    const reports = Array.from({ length: 1000 }, (_, n) => ({ ...health, payload: payload(n) }));
    await scout.api.reports.createMany.mutate({ reports });

    const { text, body } = await scout.tool("get_trend", { report_type: "ops.health" });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(40_000);
    expect(body.metrics).toHaveLength(10);
    for (const line of body.metrics)
      expect(line.points).toContainEqual(expect.objectContaining({ value: 5000 }));

    const id = (await owner.api.series.list.query()).series[0]?.id ?? "";
    const whole = await owner.api.series.trend.query({ id, metric: "load_a", points: 2000 });
    expect(whole.metrics.map((line) => line.points.length)).toEqual([1000]);
  });

  test("get_trend follows a row, briefly, and names the rows that it knows", async () => {
    const { scout } = await team({ clock: stoppedClock() });
    for (const date of [21, 22, 23, 24, 25]) {
      const services = [
        { service: "EC2", cost: date * 10 },
        { service: "S3", cost: 1 },
      ];
      await file(scout, { services }, day(date));
    }
    const ask = (more: object) => scout.tool("get_trend", { report_type: "ops.health", ...more });

    const report_id = expect.any(String);
    expect((await ask({ row: "EC2", since: "2026-12-23" })).body.metrics[0].points).toEqual([
      { at: "2026-12-23", value: 230, report_id },
      { at: "2026-12-24", value: 240 },
      { at: "2026-12-25", value: 250, report_id },
    ]);
    expect((await ask({ row: "EC2", by: "week" })).body).toMatchObject({
      reduce: "mean",
      metrics: [{ points: [{ at: "2026-12-21", value: 230 }] }],
    });
    expect((await ask({ row: "EC2", metric: "cost", since: "2026-12-30" })).body.metrics).toEqual([]);
    expect(await ask({ row: "RDS" })).toMatchObject({ isError: true, text: expect.stringContaining("S3") });
  });

  test("get_trend finds the series that is meant, or lists the choices", async () => {
    const { owner, scout, agent } = await team();
    const chief = await agent("chief", owner, { read_fleet: true });
    await file(scout, { errors: 1 }, { subject: "eu" });
    await file(scout, { errors: 2 }, { subject: "us" });
    const ask = (more: object) => chief.tool("get_trend", { report_type: "ops.health", ...more });

    expect(await ask({})).toMatchObject({
      isError: true,
      text: expect.stringMatching(/Several series.*eu.*us/),
    });
    expect((await ask({ subject: "us" })).body).toMatchObject({
      agent_name: "scout",
      metrics: [{ points: [{ value: 2 }] }],
    });
    expect(await ask({ subject: "us", metric: "uptime" })).toMatchObject({
      isError: true,
      text: expect.stringContaining("Errors"),
    });
    await file(chief, { errors: 3 });
    expect((await ask({})).body.agent_name).toBe("chief");
  });
});

describe("the overview", () => {
  test("gives forty subjects one card, the troubled ones first", async () => {
    const { owner, scout } = await team();
    const statuses = new Map([
      [20, "warning"],
      [30, "error"],
    ] as const);
    const reports = Array.from({ length: 40 }, (_, n) => ({
      ...health,
      subject: `shop ${n + 10}`,
      status: statuses.get(n as 20),
      payload: { errors: n },
    }));
    await scout.api.reports.createMany.mutate({ reports });

    const [card, ...others] = (await owner.api.series.overview.query()).agents[0]?.cards ?? [];
    expect(others).toEqual([]);
    expect(card).toMatchObject({ series_count: 40, troubled_count: 2 });
    expect(card?.series.map(({ subject }) => subject)).toEqual([
      "shop 40",
      "shop 30",
      "shop 47",
      "shop 48",
      "shop 49",
    ]);
  });

  test("pages its agents, and keeps a troubled type among many", async () => {
    const { owner, scout, agent } = await team();
    for (let n = 10; n < 35; n++) await file(await agent(`agent-${n}`, owner), { errors: 0 });
    for (const name of "abcdefgz")
      await file(scout, { n: 1 }, { report_type: `ops.${name}`, status: name === "z" ? "error" : "ok" });

    const first = await owner.api.series.overview.query();
    const second = await owner.api.series.overview.query({ cursor: first.next_cursor ?? "" });
    expect(second).toMatchObject({
      agents: [{ name: "agent-34" }, { name: "scout", type_count: 8 }],
      next_cursor: null,
    });
    expect(second.agents[1]?.cards.map((card) => card.report_type.slice(4)).join("")).toBe("cdefgz");
  });

  test("shows the change from the period before, however often this one was corrected", async () => {
    const { owner, scout } = await team({ clock: stoppedClock() });
    await file(scout, { orders: 70 }, day(21));
    await scout.api.reports.createMany.mutate({
      reports: Array.from({ length: 200 }, (_, orders) => ({ ...health, ...day(22), payload: { orders } })),
    });
    expect((await owner.api.series.list.query()).series[0]?.sparks[0]?.values).toEqual([70, 199]);
  });

  test("marks a series as new to each person, until they open its latest report", async () => {
    const { admin, owner, scout } = await team();
    const isNew = async (person: typeof owner) =>
      (await person.api.series.overview.query()).agents[0]?.cards[0]?.series[0]?.is_new;
    const [older, latest] = [await file(scout, { n: 1 }), await file(scout, { n: 2 })];

    await owner.api.changes.visit.mutate({ id: older });
    expect(await isNew(owner)).toBe(true);
    await owner.api.changes.visit.mutate({ id: latest });
    expect([await isNew(owner), await isNew(admin)]).toEqual([false, true]);
    await file(scout, { n: 3 });
    expect(await isNew(owner)).toBe(true);
  });

  test("leaves out a series that is archived, or whose reports are all gone", async () => {
    const { owner, scout } = await team();
    const report = await file(scout, { n: 1 });
    const id = await seriesIdOf(owner, report);
    const shown = async (archived: boolean) =>
      (await owner.api.series.overview.query({ archived })).agents.length;

    await owner.api.series.archive.mutate({ id, archived: true });
    expect([await shown(false), await shown(true)]).toEqual([0, 1]);
    await owner.api.series.archive.mutate({ id, archived: false });
    expect([await shown(false), await shown(true)]).toEqual([1, 0]);
    await owner.api.reports.delete.mutate({ id: report });
    expect(await shown(false)).toBe(0);
  });
});

test("a rule and a trend find a metric by its key, though its label has lost the unit", async () => {
  const { owner, scout } = await team();
  const id = await seriesIdOf(owner, await file(scout, { latency_ms: 340, errors: 3 }));
  const metric = "latency_ms";

  expect(await owner.api.attention.addRule.mutate({ id, metric, above: 400 })).toMatchObject({
    metric: "Latency",
  });
  expect((await owner.api.series.trend.query({ id, metric })).metrics).toMatchObject([
    { label: "Latency", unit: "ms" },
  ]);
});
