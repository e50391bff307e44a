import fc from "fast-check";
import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { day, file, seriesIdOf } from "#test/series";
import { team } from "#test/server";
import { rebuild } from "@/server/services/rebuild/rebuild";
import { readRowNumbers } from "@/server/services/rows/history";
import { indexNextRows } from "@/server/services/rows/index-rows";
import { findSeriesTable } from "@/server/services/rows/series-table";

const costs = (amounts: Record<string, number>) =>
  Object.entries(amounts).map(([service, cost_usd]) => ({ service, cost_usd }));
/** Enough rows for a table to be split into several chunks. */
const filler = (count: number) =>
  Array.from({ length: count }, (_, n) => ({ service: `other service ${n}`, cost_usd: n }));
const states = (history: { entries: { state: string }[] }) => history.entries.map(({ state }) => state);

test("a row's past says when it came, how it changed and when it went", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const ids = [];
  for (const [at, amounts] of [{}, { EC2: 700 }, { EC2: 700 }, { EC2: 746 }, {}, {}, { EC2: 9 }].entries())
    ids.push(await file(scout, { services: costs({ S3: 60, ...amounts }) }, day(11 + at)));
  const id = await seriesIdOf(owner, ids[0] ?? "");

  expect((await owner.rest("GET", `/series/${id}/row?row=ec2`)).body).toMatchObject({
    entries: [
      { report_id: ids[6], state: "added", cells: { service: "EC2", cost_usd: 9 } },
      { report_id: ids[4], state: "gone", cells: {} },
      { report_id: ids[3], state: "changed", cells: { cost_usd: 746 }, before: { cost_usd: 700 } },
      { report_id: ids[2], state: "same" },
      { report_id: ids[1], state: "added", at: "2026-12-12T00:00:00.000Z" },
    ],
    next_cursor: null,
  });
  expect((await owner.rest("GET", `/series/${id}/row?row=RDS`)).body.entries).toEqual([]);
  const unknown = await owner.rest("GET", `/series/${id}/row?row=EC2&block=hosts`);
  expect([unknown.status, JSON.stringify(unknown.body)]).toEqual([404, expect.stringContaining("services")]);
});

test("a row's history agrees with every report, under backfills, corrections and deletions", async () => {
  const { owner, scout, runtime } = await team({ clock: stoppedClock() });
  const NAMES = ["EC2", "RDS", "S3"];
  const amounts = fc.dictionary(fc.constantFrom(...NAMES), fc.nat(2), { noNullPrototype: true });
  const step = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({ date: fc.integer({ min: 11, max: 16 }), amounts, isLong: fc.boolean() }),
    },
    fc.record({ deletes: fc.nat() }),
    fc.constantFrom("index" as const, "read" as const),
  );
  let run = 0;

  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
    const subject = `run ${run++}`;
    const send = async (date: number, amounts: Record<string, number>, isLong = false) => {
      const services = [...costs(amounts), ...filler(isLong ? 600 : 1)];
      return { date, amounts, id: await file(scout, { services }, { subject, ...day(date) }) };
    };
    let stored = [await send(10, {})];
    const id = await seriesIdOf(owner, stored[0]?.id ?? "");

    async function check() {
      const current = [...new Map(stored.map((report) => [report.date, report])).values()].sort(
        (a, b) => a.date - b.date,
      );
      const all = await owner.api.rows.list.query({ id, limit: 1000 });
      for (const row of NAMES) {
        const expected = current.flatMap((report, at) => {
          const [was, is] = [current[at - 1]?.amounts[row], report.amounts[row]];
          if (is === undefined) return was === undefined ? [] : [[report.id, "gone", undefined]];
          return [[report.id, was === undefined ? "added" : was === is ? "same" : "changed", is]];
        });
        const entries = [];
        let cursor: string | undefined;
        do {
          const page = await owner.api.rows.history.query({ id, row, limit: 3, cursor });
          entries.push(...page.entries);
          cursor = page.next_cursor ?? undefined;
        } while (cursor);
        expect(entries.map((each) => [each.report_id, each.state, each.cells.cost_usd])).toEqual(
          expected.reverse(),
        );

        const having = current.filter((report) => row in report.amounts);
        const last = having.at(-1);
        expect(all.rows.find((each) => each.row === row)).toEqual(
          last && {
            row,
            cells: { service: row, cost_usd: last.amounts[row] },
            first_seen: `2026-12-${having[0]?.date}T00:00:00.000Z`,
            last_seen: `2026-12-${last.date}T00:00:00.000Z`,
            present: last === current.at(-1),
          },
        );
      }
    }

    for (const each of steps) {
      if (each === "index") await indexNextRows(runtime);
      else if (each === "read") await check();
      else if ("date" in each) stored.push(await send(each.date, each.amounts, each.isLong));
      else if (stored.length > 1) {
        const gone = stored[each.deletes % stored.length] ?? expect.unreachable();
        await owner.api.reports.delete.mutate({ id: gone.id });
        stored = stored.filter((report) => report !== gone);
      }
    }
    await check();
  });
  await fc.assert(property, { seed: 17, numRuns: 12 });
}, 60_000);

test("a row lasts through other spellings, another unit, a wrapper and a change of layout", async () => {
  const { owner, scout } = await team();
  const first = await file(scout, {
    hosts: [
      { name: "api", latency_ms: 900 },
      { name: "db", latency_ms: 5 },
    ],
  });
  await file(scout, { data: { Hosts: [{ latencyS: 0.9, Name: "api" }] } });
  await file(scout, { hosts: { api: { latency_ms: 950, errors: 1 } } });
  await file(scout, { hosts: { api: { latency_ms: 950, errors: 1 }, db: { latency_ms: 5, errors: 0 } } });

  const history = await owner.api.rows.history.query({ id: await seriesIdOf(owner, first), row: "api" });
  expect(states(history)).toEqual(["same", "changed", "same", "added"]);
  expect(history.entries.map(({ cells }) => cells.latency_ms)).toEqual([950, 950, 900, 900]);
});

test("when a series learns a better key, its past reports are read by it too", async () => {
  const { owner, scout, runtime } = await team();
  const hosts = (run: string) => ({
    hosts: Array.from({ length: 500 }, (_, n) => ({ id: `${n}-${run}-f`, name: `host ${n}`, load: n })),
  });
  const first = await file(scout, hosts("a9"));
  await indexNextRows(runtime);
  await file(scout, hosts("b7"));

  const id = await seriesIdOf(owner, first);
  expect(await owner.api.rows.name.query({ id: first, index: 7 })).toEqual({ row: "host 7" });
  expect(states(await owner.api.rows.history.query({ id, row: "host 7" }))).toEqual(["changed", "added"]);
  expect((await owner.api.rows.list.query({ id })).total).toBe(500);
});

test("all rows can be searched, sorted, paged and exported", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const first = await file(
    scout,
    {
      leads: [
        { company: "Alder", score: 5 },
        { company: "=Birch", score: 90 },
      ],
    },
    day(11),
  );
  await file(
    scout,
    {
      leads: [
        { company: "Cedar", score: 40, city: "Zürich" },
        { company: "Alder", score: 7 },
      ],
    },
    day(12),
  );
  const id = await seriesIdOf(owner, first);
  const names = async (query: string) =>
    (await owner.rest("GET", `/series/${id}/rows?${query}`)).body.rows.map(({ row }: { row: string }) => row);

  expect(await names("")).toEqual(["Cedar", "Alder", "=Birch"]);
  expect(await names("search=zurich")).toEqual(["Cedar"]);
  expect(await names("sort=score&order=desc")).toEqual(["=Birch", "Cedar", "Alder"]);
  const { next_cursor } = await owner.api.rows.list.query({ id, limit: 2 });
  expect(await names(`cursor=${next_cursor}`)).toEqual(["=Birch"]);
  expect((await owner.rest("GET", `/series/${id}/rows?sort=size`)).status).toBe(400);

  const { base64 } = await owner.api.rows.export.query({ id, format: "csv", sort: "score" });
  expect(Buffer.from(base64, "base64").toString().trim().split("\r\n")).toEqual([
    "Company,Score,City,First seen,Last seen,In latest report",
    "Alder,7,,2026-12-11,2026-12-12,true",
    "Cedar,40,Zürich,2026-12-12,2026-12-12,true",
    "'=Birch,90,,2026-12-11,2026-12-11,false",
  ]);
});

test("a row leads to its name in other agents' reports, but only those that the reader may see", async () => {
  const { owner, colleague, scout, agent } = await team();
  const id = await seriesIdOf(owner, await file(scout, { leads: [{ company: "Alder Labs", score: 5 }] }));
  const ticket = await file(await agent("support", owner), { tickets: [{ id: 7, customer: "Alder Labs" }] });
  await file(await agent("private", colleague), { notes: "Alder Labs may be for sale" });
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });

  const { reports } = await owner.api.rows.mentions.query({ id, row: "Alder Labs" });
  expect(reports.map((report) => report.id)).toEqual([ticket]);
});

test("the index is rebuilt from the payloads, and loses a deleted report's rows", async () => {
  const { owner, scout, runtime, ctx } = await team();
  const ids = [
    await file(scout, { services: costs({ EC2: 1 }) }),
    await file(scout, { services: costs({ EC2: 2 }) }),
  ];
  await indexNextRows(runtime);
  await runtime.db.write((tx) => tx.rowChunk.deleteMany());
  await rebuild(runtime);

  const table = await findSeriesTable(ctx, await seriesIdOf(owner, ids[0] ?? ""));
  const numbers = [];
  for await (const { metrics } of readRowNumbers(ctx, table ?? expect.unreachable(), "EC2"))
    numbers.push(...metrics);
  expect(numbers).toMatchObject([{ field: "cost", value: 2, unit: "$" }, { value: 1 }]);

  await owner.api.reports.delete.mutate({ id: ids[0] ?? "" });
  expect(await runtime.db.rowChunk.count()).toBe(1);
});

test("rows of one name keep their own pasts as they come, go and change places", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const ids = [];
  for (const [at, amounts] of [[80], [12, 81], [82, 13], [14, 83]].entries()) {
    const services = [...amounts.map((cost_usd) => ({ service: "EC2", cost_usd })), ...filler(20)];
    ids.push(await file(scout, { services }, day(11 + at)));
  }
  const [first = ""] = ids;
  const id = await seriesIdOf(owner, first);
  async function costsOf(row: string, cursor?: string): Promise<unknown[]> {
    const { entries, next_cursor } = await owner.api.rows.history.query({ id, row, limit: 1, cursor });
    return [entries[0]?.cells.cost_usd, ...(next_cursor ? await costsOf(row, next_cursor) : [])];
  }

  expect(await costsOf("EC2")).toEqual([14, 13, 12]);
  expect(await costsOf("EC2 (2)")).toEqual([83, 82, 81, 80]);
  expect(await owner.api.rows.name.query({ id: first, index: 0 })).toEqual({ row: "EC2 (2)" });
  expect((await owner.api.rows.list.query({ id, search: "EC2" })).rows).toMatchObject([
    { row: "EC2", first_seen: "2026-12-12T00:00:00.000Z" },
    { row: "EC2 (2)", first_seen: "2026-12-11T00:00:00.000Z" },
  ]);
});

test("a row keeps its currency when later reports have only another", async () => {
  const { owner, scout } = await team({ clock: stoppedClock() });
  const invoice = (invoice: string, amount: number, currency: string) => ({ invoice, amount, currency });
  const first = await file(scout, [invoice("A", 100, "EUR"), invoice("B", 5000, "JPY")], day(11));
  await file(scout, [invoice("A", 100, "USD"), invoice("C", 7, "USD")], day(12));
  const id = await seriesIdOf(owner, first);

  expect((await owner.api.rows.list.query({ id })).rows.at(-1)?.cells.amount).toBe("5,000 JPY");
  const { entries } = await owner.api.rows.history.query({ id, row: "A" });
  expect(entries[0]).toMatchObject({ cells: { amount: 100 }, before: { amount: "100 EUR" } });
});
