import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { aReport } from "#test/examples";
import { file, seriesIdOf } from "#test/series";
import { team } from "#test/server";
import { findingOf } from "@/core/attention/sentences";
import { TooCostly } from "@/server/platform/workers";
import { indexNextRows } from "@/server/services/rows/index-rows";
import { pace } from "./pace";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const hosts = (count, load) => ({ hosts: times(count, (at) => ({ name: `host ${at}`, load: load(at) })) });

/** A server that notes the tasks that go to its workers, and stops those that `isCostly` picks. */
async function watched(isCostly = (_task) => false) {
  const server = await team();
  const { workers } = server.ctx;
  const run = workers.run.bind(workers);
  const names: string[] = [];
  vi.spyOn(workers, "run").mockImplementation(async (pool, task) => {
    names.push(task.name);
    if (isCostly(task)) throw new TooCostly("more than 30 seconds");
    return run(pool, task);
  });
  return { ...server, count: (name) => names.filter((each) => each === name).length };
}

test("paced work from many requests leaves turns for everyone else", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  let done = 0;
  const all = times(16, async () => {
    await nextTurn();
    await pace();
    now += 50;
    done++;
  });

  const seen = new Set();
  while (done < 16) seen.add(await nextTurn().then(() => done));
  await Promise.all(all);
  expect(seen.size).toBe(16);
});

test("a batch that is prepared and stored in parts is still one, in order, and all or nothing", async () => {
  const { ctx, scout, count } = await watched();
  const reports = times(130, (at) =>
    aReport({ subject: `s${at % 60}`, title: `Run ${at}`, payload: hosts(100, () => at) }),
  );
  const refused = await scout.rest("POST", "/reports/batch", { reports: [...reports, { payload: 1 }] });
  expect(refused.body.message).toMatch(/^reports\[130\]/);
  expect(await ctx.db.report.count()).toBe(0);
  expect(count("prepareReports")).toBeGreaterThan(1);

  const { receipts } = (await scout.rest("POST", "/reports/batch", { reports })).body;
  const stored = await ctx.db.report.findMany({ orderBy: { seq: "asc" }, select: { id: true, title: true } });
  expect(stored).toEqual(receipts.map(({ report_id }, at) => ({ id: report_id, title: `Run ${at}` })));
  expect([await ctx.db.series.count(), await ctx.db.seriesPoint.count()]).toEqual([60, 130]);
});

test("two reports are compared once for all their readers, and again when the series around them changes", async () => {
  const { owner, scout, count } = await watched();
  const [first, , id] = [
    await file(
      scout,
      hosts(1000, () => 1),
    ),
    await file(
      scout,
      hosts(1000, () => 1),
    ),
    await file(
      scout,
      hosts(1000, (at) => (at === 5 ? 9 : 1)),
    ),
  ];
  const answers = await Promise.all(times(4, () => owner.rest("GET", `/reports/${id}/changes`)));
  const { lines } = await owner.api.changes.lines.query({ ids: [id] });
  expect(lines[0].summary).toContain("host 5");
  for (const { body } of answers) expect(body.summary).toBe(lines[0].summary);
  expect(count("compareStored")).toBe(1);

  await owner.api.reports.delete.mutate({ id: first });
  await owner.api.changes.get.query({ id });
  expect(count("compareStored")).toBe(2);
});

test("a comparison that was stopped says so, and is not tried again on each view", async () => {
  const { owner, scout, count } = await watched(({ name }) => name === "compareStored");
  await file(
    scout,
    hosts(1000, () => 1),
  );
  const id = await file(
    scout,
    hosts(1000, () => 2),
  );
  for (let view = 0; view < 2; view++) {
    const { status, body } = await owner.rest("GET", `/reports/${id}/changes`);
    expect([status, body.message]).toEqual([413, expect.stringContaining("more than 30 seconds")]);
  }
  expect(await owner.api.changes.lines.query({ ids: [id] })).toEqual({ lines: [] });
  expect(count("compareStored")).toBe(1);
});

test("a report whose indexing is stopped does not hold up the others", async () => {
  const { ctx, scout } = await watched(
    ({ name, input }) => name === "chunkReports" && input.reports.some(({ seq }) => seq === 2),
  );
  for (const load of [1, 2, 3])
    await file(
      scout,
      hosts(1000, () => load),
    );
  expect(await indexNextRows(ctx)).toBe(false);
  const chunks = await ctx.db.rowChunk.findMany({ select: { report_seq: true } });
  expect(new Set(chunks.map(({ report_seq }) => report_seq))).toEqual(new Set([1, 3]));
});

test("limits on a long table's rows are applied before the commit, which then need not read it", async () => {
  const { ctx, owner, scout, count } = await watched();
  const id = await seriesIdOf(
    owner,
    await file(
      scout,
      hosts(3000, () => 1),
    ),
  );
  await owner.api.attention.addRule.mutate({ id, metric: "load", row: "*", above: 5 });
  const findings = async () => (await owner.api.attention.list.query({})).items.map(findingOf);

  // A commit that read the table itself would fail.
  const commit = ctx.filing.commit;
  vi.spyOn(ctx.filing, "commit").mockImplementation((filing) => {
    for (const table of filing.reports[0].tables) table.content = "";
    return commit(filing);
  });
  await file(
    scout,
    hosts(3000, (at) => (at === 2999 ? 9 : 1)),
  );
  expect(await findings()).toEqual([expect.stringMatching(/^Load of host 2999 is 9, above its limit of 5/)]);
  await file(
    scout,
    hosts(3000, () => 7),
  );
  expect(await findings()).toEqual([expect.stringContaining("above 5 in 3,000 rows")]);
  // Once for the new limit, and once for each report.
  expect(count("verdictsAhead")).toBe(3);

  for (const load of [1, 2])
    await file(
      scout,
      hosts(3000, () => load),
    );
  expect(await findings()).toEqual([]);
});

test("a limit on a long table is worked out in a worker before its write, and again if a report comes between", async () => {
  const { ctx, owner, scout, count } = await watched();
  const fileLoad = (load: number) =>
    file(
      scout,
      hosts(3000, (at) => (at === 7 ? load : 1)),
    );
  const id = await seriesIdOf(owner, await fileLoad(9));
  const findings = async () => (await owner.api.attention.list.query({})).items.map(findingOf);

  const rule = await owner.api.attention.addRule.mutate({ id, metric: "load", row: "host 7", above: 5 });
  expect([count("findTarget"), count("verdictsAhead")]).toEqual([1, 1]);
  expect(await findings()).toEqual([expect.stringMatching(/^Load of host 7 is 9,/)]);
  await owner.api.attention.removeRule.mutate({ id, rule_id: rule.id });

  const write = ctx.db.write.bind(ctx.db);
  vi.spyOn(ctx.db, "write").mockImplementationOnce(async (work) => {
    await fileLoad(12);
    return write(work);
  });
  await owner.api.attention.addRule.mutate({ id, metric: "load", row: "*", above: 5 });
  expect(count("findTarget")).toBe(3);
  expect(await findings()).toEqual([expect.stringMatching(/^Load of host 7 is 12,/)]);
});

test("a report of middling size is prepared in a thread that large ones do not use", async () => {
  const { ctx, scout } = await watched();
  const poolsFor = async (length: number) => {
    const run = vi.mocked(ctx.workers.run).mockClear();
    await file(scout, { note: "a".repeat(length) });
    return [...new Set(run.mock.calls.map(([pool]) => pool))];
  };
  expect(await poolsFor(10_000)).toEqual([]);
  expect(await poolsFor(60_000)).toEqual(["filingMedium"]);
  expect(await poolsFor(70_000)).toEqual(["filing"]);
});

test("a page or a file that would be dozens of times its payload is refused, and a smaller one is served", async () => {
  const { owner, scout } = await watched();
  const names = times(400, (at) => `${"n".repeat(41)}${at}`);
  const rows = times(2000, () => ["2027-01-01", "It went out", ...names.map(() => 1)]);
  const id = await file(scout, { events: { columns: ["ts", "label", ...names], rows } });
  const statusOf = async (part) => (await owner.rest("GET", `/reports/${id}/${part}`)).status;

  expect([await statusOf("rows?limit=1000"), await statusOf("rows?limit=100")]).toEqual([413, 200]);
  expect([await statusOf("export?format=md"), await statusOf("export?format=json")]).toEqual([413, 200]);
});

test("large answers in a batch arrive whole and in order, with or without a payload in them", async () => {
  const { scout } = await team();
  const payloads = times(2, (edition) => ({
    rows: times(500, (id) => ({ id, note: `é😀 "${edition}" `.repeat(30) })),
  }));
  const ids = [await file(scout, payloads[0]), await file(scout, payloads[1])];
  const input = { 0: { id: ids[0] }, 1: { id: ids[1], limit: 500 }, 2: { id: ids[1] } };
  const { body } = await scout.rest("POST", "/trpc/reports.get,views.rows,reports.get?batch=1", input);

  const [first, page, second] = body.map(({ result }) => result.data);
  expect([first.payload, second.payload]).toEqual(payloads);
  expect(page).toEqual((await scout.rest("GET", `/reports/${ids[1]}/rows?limit=500`)).body);
});
