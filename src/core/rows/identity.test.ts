import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { buildView } from "@/core/view/build";
import { learnKeyFrom } from "./learn-key";
import { identityOf, keyColumnsOf, rowNames } from "./names";

function tableOf(items: Json) {
  const { shaped } = buildView({ report_type: "test.report", display_hint: null, payload: { list: items } });
  return shaped.find((block) => block.kind === "table") ?? expect.unreachable("no table");
}

/** The names of the last list's rows, in a series that was sent all the lists. */
function namesAfter(...lists: Json[]) {
  const tables = lists.map(tableOf);
  const last = tableOf(lists.at(-1) ?? []);
  return rowNames(last, keyColumnsOf(last, learnKeyFrom(tables)));
}

const records = (columns: string, ...rows: Json[][]) =>
  rows.map((row) => Object.fromEntries(columns.split(" ").map((key, at) => [key, row[at] ?? null])));

// prettier-ignore
test.each<[string, Json[][], string[]]>([
  ["customer ticket_id", [["Ash", 481], ["Box", 482]], ["481", "482"]],
  ["team Orders#", [["Ash", 481], ["Box", 482]], ["Ash", "Box"]],
  ["customer Order#", [["Ash", 481], ["Box", 482]], ["481", "482"]],
  ["customer order_no", [["Ash", "A-7"], ["Box", "A-8"]], ["A-7", "A-8"]],
  ["customer email mrr", [["Ash", "a@ash.example", 5], ["Box", "b@box.example", 9]], ["Ash", "Box"]],
  ["company deal_id", [["Ash", "D-1"], ["Box", "D-2"]], ["D-1", "D-2"]],
  ["owner action", [["Ann", "Call the bank"], ["Bo", "Send the deck"]], ["Call the bank", "Send the deck"]],
  ["assignee title", [["Ann", "Ship"], ["Bo", "Fix"]], ["Ship", "Fix"]],
  ["owner service cost", [["Ann", "EC2", 1], ["Bo", "S3", 2]], ["EC2", "S3"]],
  ["company title score", [["Ash", "CTO", 1], ["Box", "CEO", 2]], ["Ash", "Box"]],
  ["region note sales", [["EU", "Slow week", 1], ["US", "Fine", 2]], ["EU", "US"]],
  ["id service cost", [[1, "EC2", 1], [2, "S3", 2]], ["EC2", "S3"]],
  ["date service region", [["2026-12-01", "EC2", "eu"], ["2026-12-01", "EC2", "us"], ["2026-12-01", "S3", "us"]], ["EC2 / eu", "EC2 / us", "S3 / us"]],
  ["company notes score", [["Ash", "Warm", 1], ["Box", "Cold", 2], ["Box", "Call back", 3]], ["Ash", "Box", "Box (2)"]],
])("rows of %s", (columns, rows, names) => {
  expect(namesAfter(records(columns, ...rows))).toEqual(names);
});

const first = records(
  "search_term landing visits",
  ["crm", "Home", 1],
  ["hr", "Jobs", 2],
  ["erp", "Docs", 3],
);

test("a series keeps its key when columns are reordered or change case", () => {
  expect(
    namesAfter(first, records("Landing searchTerm visits", ["Home", "crm", 1], ["Docs", "hr", 2])),
  ).toEqual(["crm", "hr"]);
});

test("a name that comes twice does not change the key, and namesakes keep their numbers in any order", () => {
  const rows = [
    ["crm", "Home", 1],
    ["hr", "Jobs", 2],
    ["hr", "Docs", 3],
  ];
  expect(namesAfter(first, records("search_term landing visits", ...rows))).toEqual(["crm", "hr (2)", "hr"]);
  expect(namesAfter(first, records("search_term landing visits", ...rows.toReversed()))).toEqual([
    "hr",
    "hr (2)",
    "crm",
  ]);
});

test("one odd report does not dislodge a key under which rows have carried over", () => {
  const odd = records("landing visits", ["Home", 1], ["Jobs", 2]);
  expect(namesAfter(first, first, odd, first)).toEqual(["crm", "hr", "erp"]);
});

test("a key grows when rows need a second column", () => {
  const sales = (...rows: Json[][]) => records("region plan seats", ...rows);
  const both = sales(["EU", "Team", 1], ["EU", "Solo", 2], ["US", "Team", 3], ["US", "Solo", 4]);
  expect(namesAfter(sales(["EU", "Team", 1]), both, sales(["EU", "Solo", 1]))).toEqual(["EU / Solo"]);
});

test("ids made afresh give way to names, but a register's numbers do not", () => {
  const list = (column: string, a: Json, b: Json) => records(`id ${column}`, [a, "Ash"], [b, "Box"]);
  expect(namesAfter(list("company", "9f3a", "c01e"), list("company", "77bd", "e4f2"))).toEqual([
    "Ash",
    "Box",
  ]);
  expect(namesAfter(list("customer", 501, 502), list("customer", 503, 504))).toEqual(["503", "504"]);
});

test("no two rows of a table share a name", () => {
  const name = fc.constantFrom("Ash", "ash", "Ash (2)", "Ash (3)", " Box", "Box", "", null);
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 12 }), (names) => {
      const table = tableOf(names.map((company, score) => ({ company, score, seats: 1 })));
      expect(new Set(rowNames(table, [0]).map(identityOf)).size).toBe(names.length);
    }),
    { seed: 3, numRuns: 200 },
  );
});
