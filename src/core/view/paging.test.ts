import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import type { Column } from "./blocks";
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

test("the pages of any payload fit their budget, and together hold all of its text in order", () => {
  const text = fc
    .tuple(fc.constantFrom("a ", '"\u0001', "b\n\n", "😀"), fc.nat(15_000))
    .map(([unit, count]) => unit.repeat(count));
  const { value } = fc.letrec<{ value: Json }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom("a", "b", "__proto__"), tie("value")),
    ),
  }));
  const textIn = (json: Json): string =>
    typeof json === "string"
      ? json
      : Object.values(json ?? {})
          .map(textIn)
          .join("");

  fc.assert(
    fc.property(value, (payload) => {
      let read = "";
      for (let offset: number | null = 0; offset !== null;) {
        const page = payloadPage(payload, offset, 30_000) ?? expect.fail(`No page at ${offset}`);
        expect(JSON.stringify(page.payload).length).toBeLessThanOrEqual(30_000);
        read += textIn(page.payload);
        offset = page.next_offset;
      }
      return read === textIn(payload);
    }),
    { seed: 1, numRuns: 60 },
  );
});
