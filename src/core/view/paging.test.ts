import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { joinParts } from "#test/report-parts";
import type { Json } from "@/core/json/value";
import type { Column } from "./blocks";
import { jsonBytes } from "./json-size";
import { markdownParts } from "./markdown-parts";
import { payloadPage } from "./payload-page";
import { plotOf } from "./plot";
import { sortRows } from "./row-order";

const column = (key: string, type: Column["type"]): Column => ({ key, label: key, type, unit: null });

test.each<[Column, Json[]]>([
  [column("price", "number"), [-5, "$950", "$1,200", "$1.2M", "Contact sales", null]],
  [column("latency", "number"), ["900 ms", "1.2 s", "2 min", "N/A"]],
  [column("seen", "date"), ["30 Nov 2026", "2026-12-01", 1796256000]],
  [column("version", "text"), ["1.2", "1.9", "1.10"]],
  [column("name", "text"), ["alder", "Émile", "host 9", "Host 10", "Zinc"]],
])("$key sorts by meaning", (sorted, cells) => {
  const rows = cells.toReversed().map((cell) => [cell]);
  expect(sortRows(rows, 0, sorted, "asc").map((at) => rows[at][0])).toEqual(cells);
});

describe("markdown in parts", () => {
  test("a cut fence is closed and opened again", () => {
    const parts = markdownParts(`\`\`\`sh\n${"echo one\n\n".repeat(4000)}\`\`\`\n`);
    expect(parts.length).toBeGreaterThan(2);
    for (const part of parts) expect(part).toMatch(/^```sh\n[^`]+\n```\n$/);
    expect(parts.join("").match(/echo one/g)).toHaveLength(4000);
  });

  test("a cut table repeats its header", () => {
    const parts = markdownParts(`| a | b |\n|---|---|\n${"| 1 | 2 |\n".repeat(4000)}`);
    expect(parts.length).toBeGreaterThan(2);
    for (const part of parts) expect(part).toMatch(/^\| a \| b \|\n\|---\|---\|\n\| 1/);
  });
});

describe("plots", () => {
  test.each<[Column["type"], Json[], string]>([
    ["text", ["Alder", "Birch", "Cedar"], "bar"],
    ["text", ["Sat", "Sun", "Mon"], "line"],
    ["text", ["Fri", "Mon", "Wed", "Tue"], "bar"],
    ["text", ["Nov", "Dec", "Jan"], "line"],
    ["text", ["Week 9", "Week 10"], "line"],
    ["text", ["April", "June", "Marcus"], "bar"],
    ["number", [1, 2, 8], "line"],
    ["number", [40, 7, 19], "bar"],
  ])("a %s axis of %j suits a %s", (type, cells, style) => {
    const rows = cells.map((cell) => [cell, 1]);
    const plot = plotOf({ columns: [column("x", type), column("y", "number")], rows });
    expect(plot?.ordered ? "line" : plot?.style).toBe(style);
  });

  test("a long line is thinned, and keeps its spikes", () => {
    const rows = Array.from({ length: 20_000 }, (_, at) => [
      1_790_000_000 + at * 60,
      at === 7777 ? 900 : at === 13_001 ? -40 : 5,
    ]);
    const plot = plotOf({ columns: [column("ts", "date"), column("load", "number")], rows });
    expect(plot?.points.length).toBeLessThan(700);
    expect(plot?.points.flatMap(({ values }) => values)).toEqual(expect.arrayContaining([900, -40]));
  });

  test("rows that repeat their dates make a line for each category", () => {
    const rows = [
      ["2026-12-02", "eu", 3],
      ["2026-12-01", "eu", 1],
      ["2026-12-01", "us", 2],
    ];
    expect(
      plotOf({
        columns: [column("day", "date"), column("region", "badge"), column("sales", "number")],
        rows,
      }),
    ).toMatchObject({
      series: [{ label: "eu" }, { label: "us" }],
      points: [
        { x: "2026-12-01", values: [1, 2] },
        { x: "2026-12-02", values: [3, null] },
      ],
    });
  });
});

test("the pages of any payload keep to their bytes, and join to the whole", () => {
  const text = (most: number) =>
    fc
      .tuple(fc.constantFrom("a", "word ", "報告", "😀", '"', "\u0001", "\n\n"), fc.nat(most))
      .map(([unit, count]) => unit.repeat(count));
  const key = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom("a", "b", "", "__proto__") },
    { weight: 4, arbitrary: text(150) },
    text(20_000),
  );
  const { value } = fc.letrec<{ value: Json }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text(20_000), text(20), fc.integer(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));

  fc.assert(
    fc.property(value, (payload) => {
      const pages = [];
      for (let offset: number | null = 0; offset !== null;) {
        const page = payloadPage(payload, offset, 20_000) ?? expect.fail(`No page at ${offset}`);
        expect(jsonBytes(page.payload) + jsonBytes(page.starts_at)).toBeLessThanOrEqual(20_000);
        pages.push(page);
        offset = page.next_offset;
      }
      return JSON.stringify(joinParts(pages)) === JSON.stringify(payload);
    }),
    { seed: 1, numRuns: 150 },
  );
});
