import { expect, test } from "vitest";
import { pairMetrics } from "@/core/fields/metric";
import { unsettledMetricsOf } from "@/core/fields/metrics";
import { settleMetrics } from "@/core/fields/settle";
import type { Json } from "@/core/json/value";
import { convert } from "@/core/values/convert";
import { adoptFields, adoptLatest, settleAsStored } from "./adopt-fields";
import { readRules, readState } from "./first-release";

/** A metric as 0.1.0 read it. */
type Old = [label: string, value: number, unit: string | null];

const pointOf = (olds: Old[]) => JSON.stringify(olds.map(([label, value, unit]) => ({ label, value, unit })));

/** Upgrades a series with a limit on `label`. Gives what reads each later report's value, in the limit's unit. */
function upgraded([label, , unit]: Old, latest: Json, point: Old[]) {
  const metrics = [{ label, unit: unit ?? undefined, turn: 1, recent: "", extremes: "" }];
  const series = {
    state: readState(
      JSON.stringify({ rhythm: { last: 0 }, turn: 1, newest: null, metrics, tables: [], open: [] }),
    ),
    rules: readRules(JSON.stringify([{ id: "a", metric: label, above: 1, below: null, unit }])),
  };
  adoptLatest(series, pointOf(point), { metrics: unsettledMetricsOf(latest), tables: [] });
  return (payload: Json) => {
    const sent = unsettledMetricsOf(payload);
    adoptFields(series, sent);
    const [metric] = pairMetrics(series.rules, settleMetrics(sent, series.state.metrics).metrics);
    return metric ? convert(metric.value, metric.unit, series.rules[0].unit) : null;
  };
}

const rows = [{ name: "Alder" }, { name: "Birch" }];

test.for<[Json, Old, number]>([
  [{ umsatz: "12.400 €" }, ["Umsatz", 12.4, "€"], 12_400],
  [{ umsatz: "12.400" }, ["Umsatz", 12.4, null], 12.4],
  [{ foo: "3M" }, ["Foo", 3e6, null], 3e6],
  [{ refunds_cents: 5000 }, ["Refunds cents", 5000, null], 5000],
  [{ latency_ms: { p50: 3, p95: 9 } }, ["Latency ms › P95", 9, null], 9],
  [{ sections: [{ heading: "Open leads", rows }] }, ["Open leads", 2, null], 2],
])("the limit and the trend of %j go on", ([payload, old, value]) => {
  expect(upgraded(old, payload, [old])(payload)).toBe(value);
  expect(settleAsStored(unsettledMetricsOf(payload), pointOf([old])).at(-1)?.value).toBe(value);
});

test("text that reads two ways is read as before, though the latest report had none", () => {
  const old: Old = ["Foo", 980, null];
  const read = upgraded(old, { foo: "980" }, [old]);
  expect([read({ foo: "1,250" }), read({ foo: "12.400" })]).toEqual([1250, 12.4]);
});

test("a decimal comma in the latest report overrules how 0.1.0 read the series", () => {
  const old: Old = ["Foo", 12.4, null];
  expect(upgraded(old, { foo: "980,50" }, [])({ foo: "12.400" })).toBe(12_400);
  const series = unsettledMetricsOf({ foo: "980,50" });
  expect(settleAsStored(unsettledMetricsOf({ foo: "12.400" }), pointOf([old]), series)[0].value).toBe(12_400);
});

test("a limit on a metric that the latest report lacks takes its unit when it returns", () => {
  const read = upgraded(["Refunds cents", 0, null], { orders: 1 }, [["Orders", 1, null]]);
  expect([read({ refunds_cents: 10 }), read({ refunds_usd: 60 })]).toEqual([10, 6000]);
});

test("a limit in one currency waits for that currency", () => {
  for (const label of ["Cost", "Cost (€)"]) {
    const read = upgraded([label, 0, "€"], { cost_usd: 1 }, [["Cost", 1, "$"]]);
    expect([read({ cost_usd: 2 }), read({ cost_eur: 3 })]).toEqual([null, 3]);
  }
});
