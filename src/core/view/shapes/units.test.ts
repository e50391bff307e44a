import { expect, test } from "vitest";
import { columnHeading } from "@/core/export/sheet";
import type { Json } from "@/core/json/value";
import { formatNumber } from "@/core/values/format";
import { buildView } from "@/core/view/build";
import type { WholeBlockOf } from "@/core/view/view";

const blockOf = (payload: Json) => buildView({ report_type: "a.b", display_hint: null, payload }).blocks[0];
const tiles = (payload: Json) =>
  (blockOf(payload) as WholeBlockOf<"kpi">).tiles.map(
    ({ label, value, unit }) => `${label}: ${formatNumber(Number(value), unit)}`,
  );

test.each([
  ["deal_size_usd", "Deal size: $12"],
  ["costInUsd", "Cost: $12"],
  ["Deal Size (USD)", "Deal Size: $12"],
  ["p95_latency_ms", "P95 latency: 12 ms"],
  ["duration_s", "Duration: 12 s"],
  ["avg_response_time_minutes", "Avg response time: 12 min"],
  ["uptime_pct", "Uptime: 12%"],
  ["CPU %", "CPU: 12%"],
  ["disk_used_gb", "Disk used: 12 GB"],
  ["runway_months", "Runway: 12 months"],
])("the key %s gives its unit to the number: %s", (key, shown) => {
  expect(tiles({ [key]: 12 })).toEqual([shown]);
});

test.each([
  "ms",
  "requests_per_s",
  "tokens_sec",
  "throughput_mb_s",
  "price_min",
  "errors_last_15_minutes",
  "signups_30_days",
  "tickets_after_hours",
  "top_10_pct",
])("the key %s names no unit", (key) => {
  expect(blockOf({ [key]: 12 })).toMatchObject({ tiles: [{ unit: null }] });
});

test("a unit stays in the label where the value has another, or where two labels would be alike", () => {
  expect(tiles({ latency_ms: "2 s" })).toEqual(["Latency ms: 2 s"]);
  expect(tiles({ price_usd: 5, price_eur: 4, errors: 3, errors_pct: 1 })).toEqual([
    "Price ($): $5",
    "Price (€): €4",
    "Errors: 3",
    "Errors (%): 1%",
  ]);
});

test("tiles that are spelled out say their unit once", () => {
  const sent = [
    { label: "Latency (ms)", value: 340 },
    { label: "Cost USD", value: 5, unit: "USD" },
  ];
  expect(tiles({ tiles: sent })).toEqual(["Latency: 340 ms", "Cost: 5 USD"]);
});

test("a column shows its unit in its cells, and in its heading when exported as bare numbers", () => {
  const table = blockOf([{ deal_usd: 45500, wait_ms: "12", fee_usd: "$4" }]) as WholeBlockOf<"table">;
  expect(table.columns.map(({ label, unit }) => `${label} ${unit}`)).toEqual(["Deal $", "Wait ms", "Fee $"]);
  expect([0, 1, 2].map((at) => columnHeading(table, at))).toEqual(["Deal ($)", "Wait (ms)", "Fee"]);
});
