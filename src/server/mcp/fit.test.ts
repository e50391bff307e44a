import { describe, expect, test } from "vitest";
import type { Clients } from "#test/clients";
import { aReport } from "#test/examples";
import { joinParts } from "#test/report-parts";
import { team } from "#test/server";
import type { Json } from "@/core/json/value";
import { jsonBytes } from "@/core/view/json-size";
import { shortenToFit } from "./fit";

const many = <Item>(length: number, item: (at: number) => Item) =>
  Array.from({ length }, (_, at) => item(at));
const japanese = (length: number) => "月次報告書。".repeat(length).slice(0, length);

/** Every page of a tool's answer. Each must fit, and none by being shortened. */
async function pagesOf(caller: Clients, tool: string, input: object, by: "offset" | "cursor") {
  const pages = [];
  let next;
  do {
    const { text, body, isError } = await caller.tool(tool, { ...input, [by]: next, [japanese(99)]: 1 });
    expect(isError, text.slice(0, 200)).toBe(false);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(40_000);
    expect(body.shortened).toBeUndefined();
    pages.push(body);
    next = body[`next_${by}`];
  } while (next);
  return pages;
}

test("the tool list is short, and report's description is always loaded", async () => {
  const { tools } = await (await (await team()).scout.mcp()).listTools();
  expect(JSON.stringify({ tools }).length).toBeLessThan(8000);
  expect(tools.filter((tool) => tool._meta?.["anthropic/alwaysLoad"]).map(({ name }) => name)).toEqual([
    "report",
  ]);
});

test.for<[string, (run: number) => Json]>([
  [
    "Japanese rows",
    (run) => ({ rows: many(900, (at) => ({ name: `会社${at}`, note: japanese(40 + run), gap: null })) }),
  ],
  [
    "one giant cell",
    (run) => [{ id: 1, log: "ok" }, { id: 2, log: japanese(50_000 + run), after: true }, { id: 3 }],
  ],
  ["one giant text of emoji", (run) => "👩‍👩‍👧".repeat(9000 + run)],
  ["escapes", (run) => ({ lines: many(3, () => '"\u0001\\'.repeat(9000 + run)) })],
  [
    "keys that differ only at their ends",
    (run) => Object.fromEntries(many(80, (at) => [japanese(300) + at, run])),
  ],
  ["a key longer than a result", (run) => ({ [japanese(20_000)]: [run, 2], other: 1 })],
])("get_report gives all of %s, in parts that fit", async ([, payloadOf]) => {
  const { scout } = await team();
  const file = (run: number) =>
    scout.api.reports.create.mutate(
      aReport({ title: japanese(300), subject: japanese(128), payload: payloadOf(run) }),
    );
  await file(0);
  const { report_id } = await file(1);

  const parts = await pagesOf(scout, "get_report", { report_id }, "offset");
  expect(joinParts(parts)).toEqual(payloadOf(1));
  expect(parts.at(-1).next_offset).toBeNull();
  expect(await scout.tool("get_report", { report_id, offset: 1e6 })).toMatchObject({ isError: true });
});

test("the longest question and answer leave room for a long first row", async () => {
  const { scout, owner } = await team();
  const payloadOf = (run: number) =>
    many(40, (at) => ({ name: `Row ${at}`, note: japanese(at ? 20 + run : 3950) }));
  const long = { title: japanese(300), subject: japanese(128) };
  await scout.api.reports.create.mutate(aReport({ ...long, payload: payloadOf(0) }));
  const asking = { question: japanese(1000), options: many(10, (at) => japanese(199) + at) };
  const { report_id } = await scout.api.reports.create.mutate(
    aReport({ ...long, ...asking, payload: payloadOf(1) }),
  );
  await owner.api.questions.answer.mutate({ id: report_id, option: asking.options[0], text: japanese(2000) });

  const parts = await pagesOf(scout, "get_report", { report_id }, "offset");
  expect(parts[0].question).toMatchObject({ text: asking.question, comment: japanese(2000) });
  expect(joinParts(parts)).toEqual(payloadOf(1));
});

test("a part of a long text ends at a paragraph, and names the next", async () => {
  const { scout } = await team();
  const summary = many(2000, (at) => `"Paragraph" ${at} of a long brief.`).join("\n\n");
  const { report_id } = await scout.api.reports.create.mutate(aReport({ payload: { summary } }));
  const { body } = await scout.tool("get_report", { report_id });
  expect(body.payload.summary).toMatch(/brief\.\n\n$/);
  expect(body.note).toContain(`offset ${body.next_offset}`);
});

test("lists and trends in Japanese are paged by bytes, and skip nothing", async () => {
  const { scout } = await team();
  const reports = many(90, (at) =>
    aReport({ title: japanese(290), subject: japanese(120) + at, status: "error", payload: japanese(900) }),
  );
  const numbers = (run: number) => Object.fromEntries(many(150, (at) => [`${japanese(30)}${at}`, at + run]));
  await scout.api.reports.createMany.mutate({
    reports: [...reports, ...many(4, (run) => aReport({ report_type: "ops.wide", payload: numbers(run) }))],
  });

  const lists = await pagesOf(scout, "list_reports", { status: "error", limit: 200 }, "cursor");
  const items = await pagesOf(scout, "list_attention", {}, "cursor");
  const trends = await pagesOf(scout, "get_trend", { report_type: "ops.wide" }, "offset");

  const subjects = reports.map(({ subject }) => subject).reverse();
  expect(lists.flatMap((page) => page.reports).map(({ subject }) => subject)).toEqual(subjects);
  expect(
    items
      .flatMap((page) => page.items)
      .map(({ subject }) => subject)
      .sort(),
  ).toEqual(subjects.toSorted());
  expect(new Set(trends.flatMap((page) => page.metrics).map(({ label }) => label)).size).toBe(150);
  for (const pages of [lists, items, trends]) expect(pages.length).toBeGreaterThan(1);
  expect([lists.at(-1).next_cursor, items.at(-1).next_cursor]).toEqual([null, null]);
});

test("an answer leaves out what only a page needs, and keeps the nulls that mean something", async () => {
  const { scout } = await team();
  const file = async (payload: Json) =>
    (await scout.tool("report", aReport({ payload, status: "error" }))).body;
  await file({ errors: 1, queue: 4 });
  await file({ errors: 2 });
  const { report_id } = await file({ errors: null, queue: 5 });
  const head = ["id", "agent_name", "report_type", "title", "status", "created_at"];

  const { body: report } = await scout.tool("get_report", { report_id });
  expect(Object.keys(report)).toEqual([...head, "payload", "changes"]);
  expect(report.payload).toEqual({ errors: null, queue: 5 });
  expect(Object.keys((await scout.tool("list_reports")).body.reports[0])).toEqual([...head, "preview"]);
  expect((await scout.tool("list_attention")).text).not.toMatch(/"cursor"|"can_|series_id|null,/);
  const { body: trend } = await scout.tool("get_trend", {
    report_type: aReport().report_type,
    metric: "queue",
  });
  expect(trend.metrics[0].points.map(({ value }: { value: Json }) => value)).toEqual([4, null, 5]);
});

describe("get_report picks rows of a large table", () => {
  const deals = many(3000, (at) => ({
    company: `Company ${at}`,
    region: at % 2 ? "Zürich" : "Osaka",
    deal_size: at === 7 ? null : `$${at.toLocaleString("en")}`,
  }));
  async function filed(payload: Json) {
    const { scout } = await team();
    const { report_id } = await scout.api.reports.create.mutate(aReport({ payload }));
    return {
      scout,
      report_id,
      ask: async (input: object) => (await scout.tool("get_report", { report_id, ...input })).body,
    };
  }

  test("by words and by a column's meaning, however a model names it", async () => {
    const { ask } = await filed({ deals, owners: [{ name: "Sam" }, { name: "Kim" }] });
    for (const sorting of [
      { sort: "deal_size", order: "desc" },
      { sort: "-Deal size" },
      { sort: "dealSize DESC" },
    ]) {
      expect(await ask({ search: "zurich", limit: "2", ...sorting })).toMatchObject({
        table: { block: "deals", row_count: 3000, matching: 1500, other_blocks: ["owners"] },
        payload: [deals[2999], deals[2997]],
      });
    }
    expect((await ask({ block: "Owners", sort: "name" })).payload).toEqual([
      { name: "Kim" },
      { name: "Sam" },
    ]);
    expect(await ask({ search: "nowhere" })).toMatchObject({ table: { matching: 0 }, payload: [] });
    expect(await ask({ search: "", sort: "", order: "asc" })).toHaveProperty("payload.deals");
    expect((await ask({ sort: "price" })).message).toContain('"company", "region", "deal_size"');
    expect((await ask({ block: "leads" })).message).toContain('"deals", "owners"');
  });

  test("in parts that lose no row", async () => {
    const { scout, report_id } = await filed(deals);
    const parts = await pagesOf(
      scout,
      "get_report",
      { report_id, search: "osaka", sort: "-deal_size" },
      "offset",
    );
    expect(parts.length).toBeGreaterThan(1);
    expect(joinParts(parts)).toEqual(deals.filter(({ region }) => region === "Osaka").reverse());
  });

  test("or of a timeline, and says when there is neither", async () => {
    const events = many(50, (at) => ({
      ts: `2026-12-01T09:${at + 10}:00Z`,
      label: at === 3 ? "Outage" : "Deploy",
    }));
    expect((await (await filed({ events })).ask({ search: "outage" })).payload).toMatchObject([
      { label: "Outage" },
    ]);
    expect((await (await filed("Only words.")).ask({ search: "words" })).message).toContain("has no table");
  });
});

test.for<[string, object]>([
  ["a refusal", { code: "BAD_REQUEST", message: japanese(50_000) }],
  ["a receipt", { report_id: "x".repeat(36), warnings: many(900, () => japanese(300)) }],
  ["a wide object", { row: Object.fromEntries(many(9000, (at) => [japanese(10) + at, at])) }],
])("%s that no tool could page is shortened, and says so", ([, result]) => {
  const fitted = shortenToFit(result);
  expect(jsonBytes(fitted)).toBeLessThanOrEqual(40_000);
  expect(jsonBytes(fitted)).toBeGreaterThan(30_000);
  expect(Object.keys(fitted)).toEqual([...Object.keys(result), "shortened"]);
});
