import { expect, test } from "vitest";
import { metricsOf } from "#test/payload-metrics";
import { packMetrics, unpackMetrics } from "./packed";

test("every kind of metric is read back as it was stored", () => {
  const metrics = metricsOf({
    count: 0,
    latency_ms: 12.5,
    data: { "Open Tickets": -3 },
    revenue: "1.234,50 €",
    share: "12%",
    rows: [{ name: "a" }, { name: "b" }],
    regions: { north: { sold: 1, lost: 2 }, south: { sold: 3, lost: 4 }, east: { sold: 5, lost: 6 } },
  });
  expect(new Set(metrics.map(({ kind }) => kind))).toEqual(new Set(["number", "length", "cell"]));
  expect(metrics.some(({ decimal }) => decimal === ",")).toBe(true);
  expect(unpackMetrics(packMetrics(metrics))).toEqual(metrics);
});
