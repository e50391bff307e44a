import fc from "fast-check";
import { expect, test } from "vitest";
import { metricsOf } from "#test/payload-metrics";
import type { Json } from "@/core/json/value";
import { metricNamed, pairMetrics } from "./metric";

const valuesOf = (payload: Json) =>
  Object.fromEntries(metricsOf(payload).map(({ label, value }) => [label, value]));
/** For each metric of one payload, its value in the next. */
const followed = (before: Json, after: Json) =>
  pairMetrics(metricsOf(before), metricsOf(after)).map((metric) => metric?.value);

test.for<Json>([
  { latencySeconds: 9 },
  { LATENCY: "9 s" },
  { "Latency (ms)": 9 },
  { data: { metrics: { latency_ms: 9 } } },
  { latency: { value: 9, unit: "ms" } },
  {
    tiles: [
      { label: "Cost", value: 1 },
      { label: "Latency", value: "9 ms" },
    ],
  },
  { sections: [{ type: "kpi", tiles: [{ label: "Latency", value: 9 }] }] },
  '```json\n{"latency_ms": 9}\n```',
])("latency_ms is the same field in %j", (payload) => {
  expect(followed({ latency_ms: 800 }, payload)).toEqual([9]);
});

test.for<[Json, number]>([
  [[], 0],
  [["db down", "timeout"], 2],
  [[500, 503, 504], 3],
  [[{ ts: "2026-12-01", label: "Down" }], 1],
  [[{ code: "a" }, { code: "b" }, { code: "c" }, "…and 12 more"], 3],
  [[1, "two", { three: 3 }, [4]], 4],
  [{ items: ["db down"] }, 1],
  [{ columns: ["host"], rows: [["a"], ["b"]] }, 2],
  ["host,count\na,1\nb,2", 2],
  [7, 7],
])("errors of %j is %i, on one line", ([errors, length]) => {
  expect(metricsOf({ errors })).toMatchObject([{ field: "errors", value: length }]);
});

test("records that are kept by key have their numbers, and their count, however they are laid out", () => {
  const services = { api: { latency_ms: 5 }, web: { latency_ms: 6 } };
  const expected = { Services: 2, "Services › API › Latency": 5, "Services › Web › Latency": 6 };
  expect(valuesOf({ services })).toEqual(expected);
  const withText = { api: { ...services.api, log: "a\nb" }, web: { ...services.web, log: "c\nd" } };
  expect(valuesOf({ services: withText })).toEqual(expected);
  expect(followed({ services }, { services: { api: services.api } })).toEqual([undefined, 5, undefined]);
});

test("a key keeps its own history while look-alikes come, go and change places", () => {
  expect(followed({ cost_usd: 1 }, { cost_eur: 2, cost_usd: 3 })).toEqual([3]);
  expect(followed({ wait_ms: 1, wait_s: 2 }, { wait_s: 3, wait_ms: 4 })).toEqual([4, 3]);
  expect(followed({ total: 1, stats: { total: 2 } }, { stats: { total: 3 } })).toEqual([undefined, 3]);
  expect(valuesOf({ metrics: { leads: 9 }, leads: ["Alder"] })).toEqual({ Leads: 9, "Leads (rows)": 1 });
});

test("amounts in two currencies never continue each other, together or in turn", () => {
  expect(followed({ cost_usd: 1 }, { cost_eur: 2 })).toEqual([undefined]);
  expect(followed({ cost_usd: { disk: 1 } }, { cost_eur: { disk: 2 } })).toEqual([undefined]);
  expect(followed({ size_mb: 1 }, { size_pct: 2 })).toEqual([undefined]);
  expect(followed({ cost_usd: 1 }, { data: { costEur: 2, costUsd: 3 } })).toEqual([3]);
  expect(followed({ cost_usd: 1, cost_eur: 2 }, { data: { costEur: 3, costUsd: 4 } })).toEqual([4, 3]);
  expect(followed({ cost_usd: 1, cost_eur: 2 }, { "Cost (EUR)": 3 })).toEqual([undefined, 3]);
  expect(followed({ cost_usd: 1 }, { cost: "$2" })).toEqual([2]);
  expect(followed({ errors: 1, errors_pct: 2 }, { errorsPct: 3 })).toEqual([undefined, 3]);

  expect(() => metricNamed("cost_eur", metricsOf({ cost_usd: 1 }))).toThrow("is not in this series");
  expect(() => metricNamed("cost", metricsOf({ cost_usd: 1, cost_eur: 2 }))).toThrow("could mean several");
});

test("two keys of one payload never share a field, a path or a label", () => {
  const key = fc.constantFrom(
    "wait",
    "Wait",
    "wait_ms",
    "waitS",
    "a.wait",
    "a",
    "data",
    "stats",
    "",
    "wait (2)",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.nat(9), fc.array(fc.nat(9)), fc.dictionary(key, tie("value"))),
  }));
  fc.assert(
    fc.property(fc.dictionary(key, value), (payload) => {
      const metrics = metricsOf(payload as Json);
      for (const name of ["field", "path", "label"] as const)
        expect(new Set(metrics.map((metric) => metric[name])).size).toBe(metrics.length);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("a metric is named by its label or its key, and a name that could mean several is refused", () => {
  const metrics = metricsOf({
    data: { api: { p95_ms: 1, errors: 2 }, errorRate: 3, web: { up: 1, errors: 4, hits: 9 } },
  });
  const named = (name: string) => metricNamed(name, metrics).value;
  expect(["API › P95", "p95_ms", "api.p95_ms", "data.api.p95_ms", "p95Seconds"].map(named)).toEqual([
    1, 1, 1, 1, 1,
  ]);
  expect(["error_rate", "ERROR RATE", "web.errors"].map(named)).toEqual([3, 3, 4]);
  expect(() => named("errors")).toThrow('could mean several. Use one of "API › Errors", "Web › Errors".');
  expect(() => named("cost")).toThrow("is not in this series");
});

test("a metric in cents is labelled as its tile is, since its value is shown in whole units", () => {
  expect(valuesOf({ fee_cents: 250, currency: "EUR" })).toEqual({ Fee: 250 });
});

test("a listed tile's currency is read as on the page", () => {
  const tiles = [{ label: "Revenue", value: 120, currency: "usd" }];
  expect(metricsOf({ tiles })[0].unit).toBe(metricsOf({ revenue: { value: 120, currency: "USD" } })[0].unit);
});
