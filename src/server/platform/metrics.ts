import { Counter, Histogram, Registry } from "prom-client";

/** What this process has done since it started. */
export interface Metrics {
  registry: Registry;
  requests: Histogram<"door" | "status">;
  reportsFiled: Counter;
  bytesFiled: Counter;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    requests: new Histogram({
      name: "debrief_http_request_duration_seconds",
      help: "Time to answer a request.",
      labelNames: ["door", "status"],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
      registers,
    }),
    reportsFiled: new Counter({ name: "debrief_reports_filed_total", help: "Reports filed.", registers }),
    bytesFiled: new Counter({
      name: "debrief_payload_bytes_filed_total",
      help: "Bytes of payload filed.",
      registers,
    }),
  };
}
