import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Json } from "@/core/json/value";
import { cellText, momentIn, quantityIn } from "@/core/values/cell";
import { tileWording } from "@/core/values/tile-text";
import { buildView } from "@/core/view/build";
import { sortRows } from "@/core/view/row-order";

const viewOf = (payload: Json) => buildView({ report_type: "a.b", display_hint: null, payload });
const blockOf = (payload: Json, kind: string) => viewOf(payload).blocks.find((block) => block.kind === kind);
const tilesOf = (payload: Json) => blockOf(payload, "kpi")?.tiles ?? [];
const tableOf = (key: string, cells: Json[]) =>
  blockOf(
    cells.map((cell) => ({ [key]: cell })),
    "table",
  );
const shown = (rows: Json[], key: string) => {
  const table = blockOf(rows, "table");
  const at = table.columns.findIndex((column) => column.key === key);
  return table.rows.map((row) => cellText(table.columns[at], row[at], row));
};

describe("a field", () => {
  test.each([
    ["budget", "12.400 €", 12400, "€"],
    ["cost", "$1.234", 1.234, "$"],
    ["visitors", "12.400", 12400, null],
    ["rate", "1.085", 1.085, null],
    ["stock", "1,250", 1250, null],
    ["marge", "980,50", 980.5, null],
    ["followers", "10K", 10000, null],
    ["median_first_response", "7m 18s", 438, "s"],
    ["window", "2 hours 5 minutes", 7500, "s"],
    ["window", "PT7M18S", 438, "s"],
    ["elapsed", "01:23:45", 5025, "s"],
    ["csat", "4.5/5", 4.5, null],
    ["sla", "39/41", 39, null],
    ["on_time", "39/41", 39, null],
    ["desks", "3 of 5", 3, null],
    ["tests_passed", "12/25", 12, null],
  ])("%s: %j is shown as written, and measures %d", (key, sent, value, unit) => {
    const [tile] = tilesOf({ [key]: sent });
    expect(tile).toMatchObject({ value, unit });
    expect(tileWording(tile)).toBe(sent);
  });

  test.each([
    ["vendor", "3M"],
    ["filing", "10K"],
    ["support", "24/7"],
    ["holiday", "12/25"],
    ["expiry", "11/34"],
    ["season", "2025/2026"],
    ["invoice", "39/41"],
    ["opens", "09:30:00"],
    ["ports", "80,443"],
    ["tracking", 940011189922],
  ])("%s: %j measures nothing", (key, value) => {
    expect(viewOf({ [key]: value }).blocks).toMatchObject([{ kind: "facts", items: [{ value }] }]);
  });

  test("stays text if it reads two ways, unless a neighbour settles it", () => {
    expect(tilesOf({ umsatz: "12.400" })[0].value).toBe("12.400");
    expect(tilesOf({ umsatz: "12.400", marge: "980,50" })[0].value).toBe(12400);
    expect(tilesOf({ umsatz: "12.400", marge: "980.50" })[0].value).toBe(12.4);
    expect(tilesOf({ price_per_litre: "1.859 €" })[0].value).toBe("1.859 €");
    expect(tilesOf({ visitors: "12.400", bounce: "3.5%" })[0].value).toBe("12.400");
  });

  test.each([
    [{ latency_ms: { p50: 883, p95: 2216, count: 40 } }, ["883 ms", "2,216 ms", "40"]],
    [{ amount: 12.5, total_orders: 3, currency: "eur" }, ["12.50 EUR", "3"]],
    [{ weight: 3, weight_unit: "kg", boxes: 2 }, ["3 kg", "2"]],
    [{ qty: 3, unit: "kg", amount: 30, currency: "EUR", limit: 10 }, ["3 kg", "30 EUR", "10"]],
    [{ quantity: 3, amount: 30, unit: "kg" }, ["3 kg", "30"]],
    [{ sales_reps: 4, amount_due: 1500000000, currency: "EUR" }, ["4", "1,500,000,000 EUR"]],
    [{ amount: 5, unit: "Sales", region: "EU" }, ["5"]],
    [{ mrr_cents: 1234500, price_usd_cents: 999 }, ["12,345.00", "$9.99"]],
    [{ fee_cents: 250, currency: "EUR" }, ["€2.50"]],
    [{ fee_cents: 250, currency: "JPY" }, ["250 JPY"]],
    [{ share: 1 / 3, bid: 1.08451 }, ["≈0.333333", "1.08451"]],
  ])("%j is shown as %j", (payload, texts) => {
    expect(tilesOf(payload).map((tile) => tileWording(tile))).toEqual(texts);
  });

  test("is a time if it is an epoch under a time's key", () => {
    const payload = {
      created: 1770000000.25,
      expires: 1800000000,
      cpu_time: 1500000000,
      time_ms: 1500000000,
    };
    expect(blockOf(payload, "facts").items.map(({ time }) => time)).toEqual([
      "2026-02-02T02:40:00.250Z",
      "2027-01-15T08:00:00.000Z",
    ]);
  });
});

describe("a column", () => {
  test.each([
    ["fare", ["1.250 €", "980 €", "12.400 €"], [1250, 980, 12400]],
    ["fuel", ["1.859 €", "1.75 €"], [1.859, 1.75]],
    ["x", ["1.250", "980"], [1250, 980]],
    ["x", ["1.250", "12000"], [1.25, 12000]],
    ["x", ["1,250", "0,75"], [1.25, 0.75]],
    ["x", ["$1,250", "12.400 €"], [1250, 12400]],
    ["x", ["3K", "1.2M"], [3000, 1200000]],
    ["x", ["12/25", "39/41"], [12, 39]],
    ["x", ["４８００．５０", "12"], [4800.5, 12]],
    ["amount", ["900", "#DIV/0!"], [900, null]],
    ["seat", ["12B", "14B", "3K"], [null, null, null]],
    ["x", ["12B", "14B", "14C"], [null, null, null]],
    ["x", [940011189922, 940011189931], [null, null]],
  ])("%s: %j reads as %j", (key, cells, values) => {
    const { columns } = tableOf(key, cells);
    expect(cells.map((cell) => quantityIn(columns[0], cell)?.value ?? null)).toEqual(values);
    expect(cells.map((cell) => cellText(columns[0], cell))).toEqual(cells.map(String));
  });

  test("is settled by one cell, however far down", () => {
    const cells = [...Array.from({ length: 999 }, () => "12.400"), "980,50"];
    expect(quantityIn(tableOf("x", cells).columns[0], "12.400").value).toBe(12400);
  });

  test.each([[["1.250", "12.400"]], [["$980", "$1.250"]], [["12B", "3K"]], [["03/04/2026", "04/05/2026"]]])(
    "of %j stays text, with a warning",
    (cells) => {
      const { blocks, warnings } = viewOf(cells.map((x) => ({ x })));
      expect(blocks[0].columns[0].type).toBe("text");
      expect(warnings).toEqual([expect.stringContaining('The column "X"')]);
    },
  );

  test.each([
    [["45 €", "980 €", "1.250 €", "12.400 €"]],
    [["900ms", "1.2 s", "1m 2s", "5m", "2 hours"]],
    [["90 cm", "900 m", "2 km"]],
    [["800 MB", "1 GiB", "2 GB"]],
    [["85", "900", "12000", "#DIV/0!"]],
    [["02/01/2026", "01/02/2026", "30/12/2026"]],
  ])("sorts as %j", (sorted) => {
    const { rows, columns } = tableOf("x", sorted.toReversed());
    expect(sortRows(rows, 0, columns[0], "asc").map((at) => rows[at][0])).toEqual(sorted);
  });

  test("gives no row the unit of another", () => {
    expect(shown([{ amount: 100 }, { amount: "$200" }], "amount")).toEqual(["100", "$200"]);
    const payments = [
      { amount: 100, currency: "EUR" },
      { amount: "$200", currency: "USD" },
      { amount: 5000, currency: "JPY" },
      { amount: 7, currency: null },
    ];
    expect(shown(payments, "amount")).toEqual(["100 EUR", "$200", "5,000 JPY", "7"]);
  });

  test("shows every digit where two numbers would otherwise look alike", () => {
    expect(shown([{ x: 0.12345678901 }, { x: 0.12345678902 }], "x")).toEqual([
      "0.12345678901",
      "0.12345678902",
    ]);
  });

  test("of lists that each hold one time is a column of times", () => {
    const { columns, rows } = tableOf("keys", [["2026-03-01T01:00:00-05:00"], ["2026-03-01T02:00:00-05:00"]]);
    expect(momentIn(columns[0], rows[0][0]).iso).toBe("2026-03-01T06:00:00.000Z");
  });
});

describe("a timeline", () => {
  test("keeps its days in order from Hawaii to New Zealand, whatever mix of dates and times it has", () => {
    const start = Date.UTC(2026, 11, 20);
    const ts = fc
      .tuple(fc.nat(4 * 96), fc.constantFrom(10, 19, 24))
      .map(([quarters, length]) => new Date(start + quarters * 900_000).toISOString().slice(0, length));
    fc.assert(
      fc.property(fc.array(ts, { minLength: 1 }), fc.integer({ min: -10, max: 13 }), (times, hoursEast) => {
        const { events } = blockOf({ events: times.map((each) => ({ ts: each, label: each })) }, "timeline");
        const days = events.map(({ label }) =>
          (label.endsWith("Z")
            ? new Date(Date.parse(label) + hoursEast * 3_600_000).toISOString()
            : label
          ).slice(0, 10),
        );
        expect(days).toEqual(days.toSorted().reverse());
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each(["2026-12-21 09:30", "2026-12-21 09:30 CST", "2026-12-21 09:30 IST"])(
    "does not move %s",
    (ts) => {
      expect(blockOf({ events: [{ ts, label: "Opened" }] }, "timeline").events).toMatchObject([
        { ts: "2026-12-21T09:30:00.000Z", written: ts },
      ]);
    },
  );

  test("says who changed what, from what, to what", () => {
    const changes = [
      { date: "2027-01-02", competitor: "Rivalry", type: "pricing", before: "$49/seat", after: "$59/seat" },
      { date: "2027-01-01", competitor: "Zenith", type: "launch", before: null, after: "AI scheduling beta" },
    ];
    expect(blockOf({ changes }, "timeline").events.map(({ label }) => label)).toEqual([
      "Rivalry, pricing: $49/seat → $59/seat",
      "Zenith, launch: AI scheduling beta",
    ]);
  });
});

test.each([
  [JSON.stringify(JSON.stringify({ leads: [{ city: "東京", score: 87 }] }))],
  [[{ output: '```json\n{"leads":[{"city":"東京","score":87}]}\n```' }]],
])("the JSON inside %j is read", (payload) => {
  expect(blockOf(payload, "table").rows).toEqual([["東京", 87]]);
});
