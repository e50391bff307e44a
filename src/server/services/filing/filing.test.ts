import { describe, expect, test, vi } from "vitest";
import { aReport, examples } from "#test/examples";
import { team } from "#test/server";
import { createCaller } from "@/server/api/root";
import { prepareReports } from "./prepare";

const MIB = 1024 * 1024;

test("a report is read back with every field, and its identity comes from the key", async () => {
  const { scout, owner, url } = await team();
  const { status, body: receipt } = await scout.rest("POST", "/reports", {
    ...examples.leads,
    agent_name: "other",
    user_id: "1",
  });

  expect(status).toBe(201);
  expect(receipt).toEqual({
    success: true,
    report_id: expect.any(String),
    agent_name: "scout",
    report_type: "prospector.weekly_leads",
    created_at: expect.stringMatching(/^\d{4}-.*Z$/),
    url: `${url}/reports/${receipt.report_id}`,
    rendered_as: ["table"],
    warnings: expect.arrayContaining([expect.stringContaining("come from the key")]),
  });
  expect(await owner.api.reports.get.query({ id: receipt.report_id })).toEqual({
    ...examples.leads,
    id: receipt.report_id,
    agent_name: "scout",
    user_id: owner.id,
    subject: null,
    status: "ok",
    display_hint: null,
    schema_version: 1,
    created_at: receipt.created_at,
    pinned: false,
  });
});

test("reports that arrive together share a commit", async () => {
  const { scout, ctx } = await team();
  const commits = vi.fn();
  ctx.events.on("notices", commits);

  const api = createCaller({ ...ctx, actor: await ctx.auth.authenticate(scout.headers) });
  await Promise.all(Array.from({ length: 60 }, () => api.reports.create(aReport())));

  expect(await ctx.db.report.count()).toBe(60);
  expect(commits).toHaveBeenCalledOnce();
});

test("a report that the store rejects does not fail those that share its commit", async () => {
  const { scout, ctx } = await team();
  const agent = await ctx.auth.authenticate(scout.headers);
  if (agent.kind !== "agent") expect.fail();
  const commit = (changes: object) => {
    const request = {
      reports: [aReport()],
      sender: { agentName: "scout", now: 0 },
      isBatch: false,
      idempotencyKey: undefined,
    };
    return ctx.filing.commit({
      agent,
      isBatch: false,
      reports: prepareReports(request).map((report) => ({ ...report, ...changes })),
    });
  };

  const outcomes = await Promise.allSettled([commit({}), commit({ title: null }), commit({})]);

  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await ctx.db.report.count()).toBe(2);
});

test("a batch is filed in order, or not at all", async () => {
  const { scout, ctx } = await team();
  const refused = await scout.rest("POST", "/reports/batch", {
    reports: [aReport(), aReport({ title: "" })],
  });
  expect(refused).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining("reports[1]: title") },
  });
  expect(await ctx.db.report.count()).toBe(0);

  const titles = Array.from({ length: 1000 }, (_, index) => `Report ${index}`);
  const { receipts } = await scout.api.reports.createMany.mutate({
    reports: titles.map((title) => aReport({ title })),
  });
  const stored = await ctx.db.report.findMany({ orderBy: { seq: "asc" }, select: { id: true, title: true } });
  expect(stored).toEqual(titles.map((title, index) => ({ title, id: receipts[index]?.report_id })));
});

describe("an idempotency key", () => {
  test("gives a repeat the first receipt, and refuses other content", async () => {
    const { scout } = await team();
    const first = await scout.rest("POST", "/reports", aReport({ idempotency_key: "run-1" }));
    const repeat = await scout.rest("POST", "/reports", aReport(), { "idempotency-key": "run-1" });
    const other = await scout.rest(
      "POST",
      "/reports",
      aReport({ idempotency_key: "run-1", payload: { errors: 4 } }),
    );

    expect(repeat).toMatchObject({ status: 200, body: { ...first.body, duplicate: true } });
    expect(other).toMatchObject({ status: 409, body: { code: "CONFLICT" } });
  });

  test("belongs to one agent, and holds among requests that race", async () => {
    const { scout, agent, owner, ctx } = await team();
    const senders = [scout, await agent("watchman", owner)];
    const racing = Array.from({ length: 20 }, (_, index) =>
      senders[index % 2]?.rest("POST", "/reports", aReport({ idempotency_key: "same" })),
    );

    const ids = (await Promise.all(racing)).map((answer) => answer?.body.report_id);
    expect(new Set(ids).size).toBe(2);
    expect(await ctx.db.report.count()).toBe(2);
  });

  test("is not used up by a batch that was refused", async () => {
    const { scout } = await team();
    const keyed = (idempotency_key: string, title: string) => aReport({ idempotency_key, title });
    const refused = await scout.rest("POST", "/reports/batch", {
      reports: [keyed("a", "One"), keyed("a", "Two")],
    });

    expect(refused).toMatchObject({ status: 409, body: { message: expect.stringContaining("reports[1]") } });
    expect((await scout.rest("POST", "/reports", keyed("a", "Two"))).status).toBe(201);
  });

  test("in the header covers a whole batch", async () => {
    const { scout, ctx } = await team();
    const send = () =>
      scout.rest(
        "POST",
        "/reports/batch",
        { reports: [aReport(), aReport()] },
        { "idempotency-key": "batch" },
      );
    await send();
    expect((await send()).body.receipts).toMatchObject([{ duplicate: true }, { duplicate: true }]);
    expect(await ctx.db.report.count()).toBe(2);
  });
});

describe("limits", () => {
  const ofSize = (bytes: number) => aReport({ payload: { text: "x".repeat(bytes - '{"text":""}'.length) } });

  test("a payload may be exactly 5 MiB, through every transport", async () => {
    const { scout } = await team();
    const [fits, over] = [ofSize(5 * MIB), ofSize(5 * MIB + 1)];

    const { report_id: id } = await scout.api.reports.create.mutate(fits);
    expect((await scout.api.reports.get.query({ id })).payload).toEqual(fits.payload);
    expect(await scout.tool("report", fits)).toMatchObject({ isError: false });

    expect(await scout.rest("POST", "/reports", over)).toMatchObject({
      status: 413,
      body: { code: "PAYLOAD_TOO_LARGE" },
    });
    expect(await scout.tool("report", over)).toMatchObject({
      isError: true,
      body: { code: "PAYLOAD_TOO_LARGE" },
    });
    await expect(scout.api.reports.create.mutate(over)).rejects.toMatchObject({ data: { httpStatus: 413 } });
  });

  test("an oversize request or batch gets 413", async () => {
    const { scout } = await team();
    expect((await scout.rest("POST", "/reports", ofSize(17 * MIB))).status).toBe(413);
    expect(
      (await scout.rest("POST", "/reports/batch", { reports: Array(1001).fill(aReport()) })).status,
    ).toBe(413);
  });

  test("the rate counts each started 16 KiB, for each agent, and a refusal costs nothing", async () => {
    const { scout, agent, owner } = await team({ env: { DEBRIEF_RATE_LIMIT: "4" } });
    const statusOf = async (kib: number) => (await scout.rest("POST", "/reports", ofSize(kib * 1024))).status;

    expect([await statusOf(65), await statusOf(33), await statusOf(17), await statusOf(16)]).toEqual([
      413, 201, 429, 201,
    ]);
    const refused = await scout.rest("POST", "/trpc/reports.create", aReport());
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await (await agent("watchman", owner)).rest("POST", "/reports", aReport())).status).toBe(201);
  });
});

test.for([
  ['{"report_type": "a.b", "title": "Cut", "payload": {"rows": [1, ', "not valid JSON"],
  ['{"report_type": "a.b", "title": "Comma", "payload": {"a": 1,}}', "payload"],
  ["report_type=a.b&title=Form", "not valid JSON"],
  ["[]", "one JSON object"],
  ["", "report_type is required"],
  [Buffer.from('{"title": "Café"}', "latin1"), "UTF-8"],
] as const)("the body %j is refused with its cause", async ([body, cause]) => {
  const { scout } = await team();
  expect(await scout.rest("POST", "/reports", body)).toMatchObject({
    status: 400,
    body: { code: "BAD_REQUEST", message: expect.stringContaining(cause) },
  });
});

test("a byte-order mark and curl's default content type are no obstacle", async () => {
  const { scout } = await team();
  const form = { "content-type": "application/x-www-form-urlencoded" };
  expect((await scout.rest("POST", "/reports", `\ufeff${JSON.stringify(aReport())}`, form)).status).toBe(201);
});

test("a payload that looks like one of our wrapped ones is stored as sent", async () => {
  const { scout } = await team();
  const payload = { "\0source": "[1, 2]" };
  const { report_id: id } = await scout.api.reports.create.mutate(aReport({ payload }));
  expect((await scout.api.reports.get.query({ id })).payload).toEqual(payload);
});
