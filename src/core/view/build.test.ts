import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { metricsOf } from "#test/payload-metrics";
import { outline } from "#test/views";
import type { Json } from "@/core/json/value";
import { buildView } from "./build";
import { firstPages } from "./first-page";
import { previewOf } from "./preview";
import type { ViewSource } from "./view";

const viewOf = (payload: Json, source: Partial<ViewSource> = {}) =>
  buildView({ report_type: "team.notes", display_hint: null, payload, ...source });
const many = <Item>(length: number, item: (at: number) => Item) =>
  Array.from({ length }, (_, at) => item(at));
const keyed = (length: number, value: (at: number) => Json) =>
  Object.fromEntries(many(length, (at) => [`k${at}`, value(at)]));

const payloads: (ViewSource & { name: string; blocks: string[]; warns?: boolean })[] = JSON.parse(
  readFileSync("test/fixtures/payloads.json", "utf8"),
);

test.each(payloads)("$name", ({ name, payload, blocks, warns = false, ...source }) => {
  const view = viewOf(payload, source);
  expect(view.blocks.map(outline)).toEqual(blocks);
  expect(view.warnings.length > 0).toBe(warns);
});

test("a hint that cannot be followed says what to send, and a prefix that does not fit says nothing", () => {
  expect(viewOf({ errors: 3 }, { display_hint: "timeline" }).warnings).toEqual([
    expect.stringContaining('{"events": [{"ts"'),
  ]);
  expect(viewOf({ errors: 3 }, { report_type: "recon.moves" }).warnings).toEqual([]);
});

test("a table may name the column that identifies its rows", () => {
  expect(viewOf({ key: "sku", columns: ["name", "sku"], rows: [["Chair", "C1"]] }).blocks).toMatchObject([
    { key: 1 },
  ]);
});

test.for([
  [{ yes: 10, no: 4, invoice_no: 17 }, ["Yes", "No"]],
  [{ email: 40, phone: 12, fax: 4155550100 }, ["Email", "Phone"]],
  [{ status: 200, http_status: 503, returncode: 1, exitcode: 1, retries: 3 }, ["Retries"]],
])("the numbers of %j that count something are %j", ([payload, labels]) => {
  expect(metricsOf(payload).map(({ label }) => label)).toEqual(labels);
});

test.for([
  ["error", 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    __init__()', true],
  ["error", "TypeError: x is not a function\n    at main (/app/index.js:3:9)", true],
  ["stdout", "removing *.tmp\nremoving *.log", true],
  ["code", "# Add up\ntotal = a * b * c", true],
  ["sql", "SELECT *\nFROM a -- all *rows*", true],
  ["stdout", "## Summary\nAll is **well**.", false],
  ["notes", "We met the team\n  at the office, 10:30", false],
])("%s of %j is shown as printed: %s", ([key, text, isPrinted]) => {
  expect(viewOf({ [key]: text }).blocks).toMatchObject([
    { kind: "markdown", text: isPrinted ? `\`\`\`${key === "sql" ? key : ""}\n${text}\n\`\`\`` : text },
  ]);
});

test("a diff keeps its signs under any key, and lines of a log are printed together", () => {
  const diff = "--- a/x.md\n+++ b/x.md\n@@ -1 +1 @@\n- old\n+ ```";
  expect(viewOf({ fix: diff, logs: ["[1] *start*", "[2] end"] }).blocks).toMatchObject([
    { text: ["````diff", diff, "````"].join("\n") },
    { text: "```\n[1] *start*\n[2] end\n```" },
  ]);
});

describe("across a series", () => {
  const labels = (payload: Json) => metricsOf(payload).map(({ label }) => label);

  test("blocks and metrics keep their names while other parts come and go", () => {
    const [before, after] = [
      { api: { errors: 1 } },
      { summary: "All is well today.", errors: 4, api: { errors: 2 } },
    ];
    expect(labels(before)).toEqual(["API › Errors"]);
    expect(labels(after)).toEqual(["Errors", "API › Errors"]);
    expect(viewOf(after).blocks.at(-1)?.id).toBe(viewOf(before).blocks[0].id);
  });

  test("a heading that changes from week to week names no metric", () => {
    expect(labels({ title: "Week 52", tiles: [{ label: "Cost", value: 5 }] })).toEqual(["Cost"]);
    expect(labels({ leads: { title: "Week 52", columns: ["name"], rows: [["Alder"]], total: 1 } })).toEqual([
      "Leads › Total",
      "Leads",
    ]);
  });

  test("a table's row count is a metric apart from a tile of the same name", () => {
    expect(labels({ metrics: { leads: 9 }, leads: [{ name: "Alder" }] })).toEqual(["Leads", "Leads (rows)"]);
  });
});

describe("at any size", () => {
  const HUGE = "x".repeat(1_000_000);
  const LAST = "the-last-value";

  test.each<[string, Json]>([
    ["numbers", { ...keyed(50_000, (at) => at), last: LAST }],
    [
      "tiles",
      { tiles: [...many(50_000, (at) => ({ label: `t${at}`, value: at })), { label: LAST, value: 1 }] },
    ],
    ["columns", many(20, () => ({ ...keyed(5000, (at) => at), last: LAST }))],
    ["rows that share no columns", [...many(30_000, (at) => ({ [`k${at}`]: at })), { last: LAST }]],
    ["one long row among empty ones", [...many(30_000, () => []), [...many(30_000, (at) => at), LAST]]],
    ["blocks", { ...keyed(90, (at) => `Paragraph ${at}.\n`.repeat(1000)), last: [LAST] }],
    ["a cell", [{ note: HUGE + LAST }]],
    ["a paragraph", HUGE + LAST],
    ["a key", { [HUGE]: LAST }],
    ["an event", { events: [{ ts: "2026-12-01", label: HUGE + LAST }] }],
    ["brackets in a string", { text: "[".repeat(200_000) + "]".repeat(200_000) + LAST }],
    ["levels", many(63, () => 0).reduce<Json>((inner) => ({ inner, note: "deep" }), HUGE + LAST)],
  ])("%s: the first page and the preview stay small, and nothing is dropped", (_, payload) => {
    const view = viewOf(payload);
    const whole = JSON.stringify(view.blocks);
    expect(JSON.stringify(firstPages(view.blocks)).length).toBeLessThan(800_000);
    expect(Buffer.byteLength(JSON.stringify(previewOf(view)))).toBeLessThanOrEqual(1000);
    expect(whole.toLowerCase().replaceAll(" ", "-").includes(LAST)).toBe(true);
    expect(whole.length).toBeLessThan(JSON.stringify(payload).length * 10);
  });
});

test("sparse tables share one allowance of empty cells, which a small one does not need", () => {
  const records = (count: number) => many(count, (at) => ({ [`k${at}`]: at }));
  const lists = [many(300, () => 1), ...many(300, () => [1])];
  const tables = Object.fromEntries(many(40, (at) => [`t${at}`, at % 2 ? lists : records(300)]));
  const { blocks } = viewOf({ ...tables, last: records(20) });
  const widths = blocks.map((block) => (block.kind === "table" ? block.columns.length : NaN));

  expect([widths[0], widths.at(-1)]).toEqual([300, 20]);
  expect(300 * widths.reduce((sum, width) => sum + width)).toBeLessThan(250_000);
});

test("events whose field names would dwarf them are a table, which gives each name once", () => {
  const kindWith = (name: string) =>
    viewOf({
      events: { columns: ["ts", "label", name], rows: many(1000, (at) => ["2026-12-01", "It went out", at]) },
    }).blocks.map(({ kind }) => kind);
  expect(kindWith("number_of_customers_who_were_affected_in_the_region")).toEqual(["timeline"]);
  expect(kindWith("n".repeat(2000))).toEqual(["table"]);
  expect(kindWith("n".repeat(600_000))).toEqual(["json"]);
});

test("a payload's own hint is obeyed and not shown, under any of its names", () => {
  expect(viewOf({ display_hint: "Graph", won: 3, lost: 2 }).blocks.map(({ kind }) => kind)).toEqual([
    "chart",
    "table",
  ]);
});

test("a number that reads two ways is not charted at a guess", () => {
  const { blocks } = viewOf({ nord: "12.400", sued: 9000 }, { display_hint: "chart" });
  expect(blocks.map(({ kind }) => kind)).toEqual(["kpi"]);
});
