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
  const table = blocks.find((block) => block.kind === "table")!;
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
