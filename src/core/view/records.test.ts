import { describe, expect, test } from "vitest";
import { outline } from "#test/views";
import type { Json } from "@/core/json/value";
import { buildView } from "./build";
import { columnRoles } from "./column-roles";
import { blockById, cellBlocks } from "./row-blocks";
import { displayName } from "./shapes/names";
import { toneOfState } from "./shapes/states";

const blocksOf = (payload: Json) => buildView({ report_type: "team.x", display_hint: null, payload }).blocks;
const tableOf = (payload: Json) => blocksOf(payload).filter((block) => block.kind === "table")[0];
const many = <Item>(length: number, item: (at: number) => Item) =>
  Array.from({ length }, (_, at) => item(at));

test.for<[Json, string | null]>([
  [{ id: "1", name: "Urgent", self: "https://api.example/1" }, "Urgent"],
  [[{ name: "bug" }, { name: "auth" }], "bug, auth"],
  [{ nodes: [{ login: "ann" }] }, "ann"],
  [{ id: "x", type: "select", select: { name: "Done", color: "green" } }, "Done"],
  [[{ name: "bug" }, { size: 4 }], null],
  [{ amount: 4, unit: "USD" }, null],
])("%j is called %j", ([value, name]) => expect(displayName(value)).toBe(name));

test("words of state have a tone however they are written, and other words have none", () => {
  const words = ["FAILED", "timed_out", "At risk", "✅ Passed", "up", "high", "not failed"];
  expect(words.map(toneOfState)).toEqual(["danger", "danger", "warning", "ok", "ok", null, null]);
});

describe("records that group others", () => {
  const file = (name: string, problems: number) => ({
    file: name,
    error_count: problems,
    messages: many(problems, (at) => ({ rule: `r${at}`, message: "Never read" })),
  });

  test("give a row for each member, and keep their counts and empty groups in a table of their own", () => {
    expect(blocksOf({ files: [file("a.js", 2), file("b.js", 0)] })).toMatchObject([
      {
        id: "files.messages",
        rows: [
          ["a.js", "r0", "Never read"],
          ["a.js", "r1", "Never read"],
        ],
      },
      {
        id: "files",
        rows: [
          ["a.js", 2, 2],
          ["b.js", 0, 0],
        ],
      },
    ]);
  });

  test("may be keyed by a path", () => {
    const payload = {
      "src/a.py": [{ code: "E1", message: "Too long" }],
      "src/b.py": [{ code: "E2", message: "Unused" }],
    };
    expect(blocksOf(payload)).toMatchObject([
      {
        rows: [
          ["src/a.py", "E1", "Too long"],
          ["src/b.py", "E2", "Unused"],
        ],
      },
    ]);
  });

  test("never overwrite a member's field", () => {
    const suites = [{ name: "cart", tests: [{ name: "adds", suite: "unit", ms: 4 }] }];
    expect(tableOf({ suites }).rows).toEqual([["cart", "adds", "unit", 4]]);
  });

  test("stay rows when they have a state or a figure of their own, or list only names", () => {
    const errors = [{ message: "Timed out" }];
    for (const record of [{ status: "failed", errors }, { budget: 5, errors }, { people: [{ name: "Ann" }] }])
      expect(blocksOf([{ name: "a", ...record }])).toMatchObject([{ id: "main", kind: "table" }]);
  });

  test("stay rows where repeating their labels would multiply the payload", () => {
    const payload = [{ name: "x".repeat(290), results: many(20_000, (n) => ({ n })) }];
    expect(JSON.stringify(blocksOf(payload)).length).toBeLessThan(JSON.stringify(payload).length * 2);
  });
});

test.for([2, 12, 13, 200])("%i keyed records are one table", (count) => {
  const service = { owner: "north", state: "up", checks: [{ name: "ping", ms: 9 }] };
  const services = Object.fromEntries(many(count, (at) => [`service${at}`, service]));
  expect(blocksOf({ services })).toMatchObject([{ id: "services", rows: { length: count } }]);
});

test("a wrapper leaves the labels but not the keys, and stays where two labels would be alike", () => {
  const { columns } = tableOf([{ id: 1, properties: { id: 2, amount: 3 } }]);
  expect(columns.map(({ key, label }) => [key, label])).toEqual([
    ["id", "ID"],
    ["properties.id", "Properties ID"],
    ["properties.amount", "Amount"],
  ]);
});

describe("headers sent apart", () => {
  test("are joined to rows under another key", () => {
    const payload = {
      manifest: { schema: { columns: [{ name: "shop" }, { name: "units" }] } },
      result: { data_array: [["North", 4]] },
    };
    expect(blocksOf(payload).map(outline)).toEqual([
      "table <Data array> (Shop:text, Units:number) [['North',4]]",
    ]);
  });

  test("are not joined to rows of another width", () => {
    expect(tableOf({ meta: [{ name: "shop" }], grid: [[1, 2]] }).columns).toHaveLength(1);
  });
});

describe("lists of time and value", () => {
  const points = (from: number) => many(3, (at) => [from + at, 1_770_000_000 + at * 60]);

  test("make a line for each series", () => {
    const [chart] = blocksOf(
      ["till", "stock"].map((target, at) => ({ target, datapoints: points(at * 10) })),
    );
    expect(chart).toMatchObject({
      plot: {
        series: [{ label: "till" }, { label: "stock" }],
        points: [{ values: [0, 10] }, { values: [1, 11] }, { values: [2, 12] }],
      },
    });
  });

  test("say so when the chart leaves series out", () => {
    const [chart, table] = blocksOf(many(8, (at) => ({ target: `host${at}`, datapoints: points(at) })));
    expect(chart.title).toContain("first 6 of 8 series");
    expect(table).toMatchObject({ rows: { length: 24 } });
  });

  test("are not seen in large numbers that are in no order", () => {
    const sizes = [
      [1_500_000_000, 1],
      [1_900_000_000, 2],
      [1_400_000_000, 3],
    ];
    expect(tableOf({ sizes }).columns.map(({ type }) => type)).toEqual(["number", "number"]);
  });
});

describe("columns", () => {
  const rolesOf = (payload: Json) => {
    const table = tableOf(payload);
    const roles = columnRoles(table);
    return Object.fromEntries(table.columns.map(({ key }, at) => [key, roles[at]]));
  };

  test("fold if they hold machine links, opaque ids or nothing", () => {
    const row = {
      url: "https://api.example/1",
      id: "9f9f9f9f9f9f",
      order_id: "INV-2026-0041",
      title: "Chairs",
      site: "https://alder.example",
      note: null,
      state: "open",
      total: 4,
    };
    expect(rolesOf([row])).toEqual({
      url: "folded",
      id: "folded",
      order_id: "label",
      title: "name",
      site: "detail",
      note: "folded",
      state: "state",
      total: "number",
    });
  });

  test("do not fold if one row in thousands fills them, or nothing else names the row", () => {
    expect(rolesOf(many(3000, (at) => ({ name: `n${at}`, note: at === 1777 ? "Late" : null }))).note).toBe(
      "detail",
    );
    expect(rolesOf([{ id: "9f9f9f9f9f9f", total: 4 }]).id).toBe("name");
  });
});

test("a cell's records are blocks that can be found again by id, at any depth", () => {
  const parts = [{ part: "leg", grams: 90 }];
  const table = tableOf([{ order: "A", total: 9, lines: [{ item: "Chair", price: 9, parts }] }]);
  const [lines] = cellBlocks(table, 0, 2).filter((block) => block.kind === "table");
  const [inner] = cellBlocks(lines, 0, 2);
  expect(blockById([table], inner.id)).toMatchObject({ title: "Parts", rows: [["leg", 90]] });
  expect(blockById([table], "main[7,2]Lines")).toBeUndefined();
});
