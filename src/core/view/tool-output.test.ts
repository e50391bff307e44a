import { expect, test } from "vitest";
import { outline } from "#test/views";
import type { Json } from "@/core/json/value";
import { readPayload } from "@/core/report/payload";
import { buildView } from "./build";
import { columnRoles } from "./column-roles";
import { isMachineLink } from "./machine-values";

const viewOf = (payload: Json) => buildView({ report_type: "team.x", display_hint: null, payload });
const outlines = (payload: Json) => viewOf(payload).blocks.map(outline);

test.each([
  "# Subtest: sums\nok 1 - sums\n1..1\n# pass 1",
  "a1b2c3 Mend the till\n\n till.ts  |  3 ++-\n stock.ts | 12 ++++++++----\n 2 files changed",
  "3 calls in 0.1 seconds\n\n  calls  time  name\n      1  0.05  load\n      2  0.01  save",
  "====== FAILURES ======\n______ test_refund ______\n>   assert a == b\nE   assert 1 == 2",
  "+-------+---+\n| shop  | n |\n+-------+---+\n| North | 4 |\n+-------+---+",
])("what a command printed keeps its lines and columns: %j", (text) => {
  expect(outlines(text)).toEqual([`markdown \`\`\`\n${text}\n\`\`\``]);
});

test.each([
  "| shop  | n |\n| ----- | - |\n| North | 4 |",
  "shop | n\n--- | ---\nNorth | 4",
  "**Owner:** Ann | **Due:** Friday\n**Owner:** Bo | **Due:** Monday",
  "Sales rose.  Costs fell.\nHiring is slow.  Churn is flat.",
])("markdown that looks lined up stays markdown: %j", (text) => {
  expect(outlines(text)).toEqual([`markdown ${text}`]);
});

test("a payload of one JSON object a line is their list, and one that was cut short is refused", () => {
  expect(readPayload('{"n":1}\r\n{"n":2}\n', [])).toEqual([{ n: 1 }, { n: 2 }]);
  expect(() => readPayload('{"n":1}\n{"n":', [])).toThrow("cut short");
});

test("a payment system's whole amounts, which may be cents, take no currency, and the sender is told", () => {
  const charge = { id: "ch_3Nq8Lk2eZvKY", amount: 2999, currency: "eur" };
  expect(outlines(charge)).toContain("kpi Amount 2999");
  const line = { ...charge, tax_amounts: [] };
  expect(viewOf([line, line]).blocks[0]).toMatchObject({ columns: [{}, { unit: null }, {}, {}] });
  expect(viewOf(charge).warnings).toEqual([expect.stringContaining('"_cents"')]);
  expect(outlines({ ...charge, amount: 29.99 })).toContain("kpi Amount 29.99 EUR");
  expect(outlines({ ...charge, currency: "EUR" })).toContain("kpi Amount 2999 EUR");
  expect(outlines({ ...charge, id: "A-12" })).toContain("kpi Amount 2999 EUR");
});

test("where the next page starts is no figure", () => {
  expect(outlines({ paging: { total: 90, after: "53" } })).toEqual([
    "kpi <Paging> Total 90",
    "facts <Paging> After 53",
  ]);
});

test("a section of zeros follows what did happen", () => {
  const { blocks } = viewOf({ snapshots: { added: 0, removed: 0, kept: 0 }, tests: [{ name: "sums" }] });
  expect(blocks.map(({ title }) => title)).toEqual(["Tests", "Snapshots"]);
});

test("a model's answer leads, with its citations linked in either kind of bracket", () => {
  const [first] = outlines({
    model: "small",
    usage: { tokens: 61 },
    citations: ["https://example.com/a"],
    choices: [{ index: 0, message: { content: "Sales rose in both shops【1】, but not `【1】` or【2】." } }],
  });
  expect(first).toContain("shops[【1】][1], but not `【1】` or【2】.\n\n[1]: <https://example.com/a>");
});

test("an answer in parts, within a list of candidates, is still text", () => {
  const content = { parts: [{ text: "Sales rose.\nCosts fell." }], role: "model" };
  const [first] = viewOf({ modelVersion: "small", candidates: [{ content, finishReason: "STOP" }] }).blocks;
  expect(first).toMatchObject({ kind: "markdown", text: "Sales rose.\nCosts fell." });
});

test("a card's last digits and a build's name measure nothing", () => {
  expect(outlines({ card_last4: 4242, build: "2.10" })).toEqual(["facts Card last4 4242; Build 2.10"]);
});

test("children of a record's own kind are rows, and children of another kind are not", () => {
  const disk = { name: "disk", size: 9, children: [{ name: "boot", size: 1, children: [] }] };
  expect(outlines([disk])).toEqual([
    "table (Name:text, Size:number, Within:text) [['disk',9,null],['boot',1,'disk']]",
  ]);
  expect(outlines([{ name: "Ann", salary: 9, children: [{ born: 2020 }] }])[0]).toContain("Children:nested");
});

test("a row's code is one of its labels, and a longer form of its name is not", () => {
  const finding = (host: string, kind: string, code: string, title: string) => ({
    full_name: `${host} ${title}`,
    host,
    kind,
    finding_id: code,
    title,
  });
  const [table] = viewOf([
    finding("web", "os", "F-1", "Old cipher"),
    finding("db", "app", "F-2", "Weak key"),
  ]).blocks;
  expect(columnRoles(table)).toEqual(["minor", "label", "detail", "label", "name"]);
});

test("a path that ends in an opaque id is for machines, and a page's path is not", () => {
  expect(isMachineLink("url", "/data/v2/deals/006Dn00000AbCd1IAZ")).toBe(true);
  expect(isMachineLink("url", "/api/v1/orders")).toBe(false);
});
