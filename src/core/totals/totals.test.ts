import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber } from "@/core/values/format";
import { buildView } from "@/core/view/build";
import { addsUp } from "./adds-up";
import { columnTotals } from "./column-totals";

function totalsOf(rows: object[]) {
  const { blocks } = buildView({
    report_type: "test.table",
    display_hint: "table",
    payload: { rows } as never,
  });
  const table = blocks.find((block) => block.kind === "table");
  return Object.fromEntries(
    columnTotals(table).map(({ column, value, unit }) => [
      table.columns[column].key,
      formatNumber(value, unit),
    ]),
  );
}
const named = (key: string, cells: Record<string, unknown>) =>
  Object.entries(cells).map(([name, cell]) => ({ name, [key]: cell }));

test.each([
  "cost_usd",
  "errors",
  "openTickets",
  "qty",
  "tokens_in",
  "size_gb",
  "hours_worked",
  "Amount",
  "mrr",
])("%s is totalled", (key) => {
  expect(Object.keys(totalsOf(named(key, { a: 3, b: 40, c: 11 })))).toEqual([key]);
});

test.each([
  ...[
    "cpu_pct",
    "error_rate",
    "avg_cost_usd",
    "latency_ms",
    "p95",
    "duration_s",
    "user_id",
    "cost_per_lead",
    "price_usd",
  ],
  ...[
    "requests/s",
    "score",
    "year",
    "status",
    "cumulative_cost",
    "running_total",
    "days_open",
    "temperature",
    "value",
    "rps",
  ],
])("%s is not", (key) => {
  expect(totalsOf(named(key, { a: 3, b: 40, c: 11 }))).toEqual({});
});

test("units are converted, and currencies are never mixed", () => {
  expect(totalsOf(named("size", { a: "900 MB", b: "1.2 GB", c: null }))).toEqual({
    size: expect.stringMatching(/^(2,100 MB|2.1 GB)$/),
  });
  expect(totalsOf(named("cost", { a: "$5", b: "€7", c: "$1" }))).toEqual({});
  expect(
    totalsOf(["USD", "EUR", "USD"].map((currency, n) => ({ name: `n${n}`, amount: 5, currency }))),
  ).toEqual({});
});

test("a table's own total row is left out, and a company called Total is not", () => {
  for (const name of ["Total", "**TOTAL**", "Grand total", "Total for Europe", "All services", ""])
    expect(totalsOf(named("cost", { a: 5, b: 7, [name]: 12 })), name).toEqual({ cost: "12" });
  expect(totalsOf(named("cost", { a: 5, b: 7, "Total Energies": 9 }))).toEqual({ cost: "21" });
});

test("a level adds up over things, and not over time", () => {
  const days = [9, 4, 7].map((signups, n) => ({
    date: `2026-12-1${n}`,
    signups,
    active_users: 50 + n,
    mrr_usd: 90 + n,
  }));
  expect(totalsOf(days)).toEqual({ signups: "20" });
  expect(addsUp({ name: "Balance", unit: "$" }, "things")).toBe(true);
});

test("a running total is known by its numbers, whatever its name and the table's order", () => {
  const amounts = fc.uniqueArray(fc.integer({ min: 1, max: 1e6 }), { minLength: 4, maxLength: 20 });
  const property = fc.property(amounts, fc.boolean(), (cents, isReversed) => {
    let sum = 0;
    const rows = cents.map((each, n) => ({ name: `n${n}`, amount: each / 100, total: (sum += each) / 100 }));
    expect(totalsOf(isReversed ? rows.reverse() : rows)).toEqual({ amount: formatNumber(sum / 100) });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a table that sums itself up under any name is not counted twice", () => {
  const thirds = { a: 33.33, b: 33.33, c: 33.33 };
  expect(totalsOf(named("cost", { ...thirds, "Total cost": 100 }))).toEqual({ cost: "99.99" });
  expect(totalsOf(named("cost", { EU: 5, US: 7, Worldwide: 12 }))).toEqual({});
  const invoice = { Seats: 100, Support: 20, Subtotal: 120, Tax: 12, "Amount due": 132 };
  expect(totalsOf(named("amount", invoice))).toEqual({});
  expect(totalsOf(named("errors", { a: 1, b: 1, c: 2 }))).toEqual({ errors: "4" });
});

test("a count that is zero in all rows but one is not taken for a running total", () => {
  const rows = [
    { file: "a.js", errors: 1, warnings: 2 },
    { file: "b.js", errors: 2, warnings: 0 },
    { file: "c.js", errors: 0, warnings: 0 },
  ];
  expect(totalsOf(rows)).toEqual({ errors: "3", warnings: "2" });
});

test("rows that are different measures have no total", () => {
  expect(totalsOf(named("amount", { Revenue: 100, COGS: 40, "Gross profit": 60, Opex: 35 }))).toEqual({});
  const rows = ["Revenue", "Refunds", "Cash"].map((metric, n) => ({ metric, amount: 5 + n, change_usd: n }));
  expect(totalsOf(rows)).toEqual({});
});

test("rows run through time when they are named as periods, or dated in any column", () => {
  for (const names of ["Oct,Nov", "Q1 2026,Q2 2026", "Monday,Tuesday", "Week 9,Week 10"]) {
    const rows = names.split(",").map((label, n) => ({ label, signups: 5 + n, mrr_usd: 900 + n }));
    expect(totalsOf(rows), names).toEqual({ signups: "11" });
  }
  const ledger = [95, 88].map((balance, n) => ({ account: "Main", date: `2026-12-1${n}`, fees: 4, balance }));
  expect(totalsOf(ledger)).toEqual({ fees: "8" });
});
