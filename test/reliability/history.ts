/** A fortnight of daily reports, of the kinds whose metrics a later release might come to know differently. */
export const DAYS = 12;
export const FIRST_DAY = "2026-12-01T09:00:00Z";

/** What 0.1.0 stored for them on each engine, and what it answered. `make-history.ts` writes these. */
export const HISTORIES = new URL("../fixtures/histories/", import.meta.url);

const wobble = (day: number) => [0, 4, -3, 1, -1, 3, -2][day % 7];
const leads = (count: number) =>
  Array.from({ length: count }, (_, n) => ({ company: `Firm ${n}`, score: 50 + n }));

type Limit = { metric: string; above?: number; below?: number };

/** Each type's payload on a day, and its limits by the labels that 0.1.0 gave. */
export const SERIES: Record<string, { payload(day: number): object; limits: Limit[] }> = {
  "ops.health": {
    payload: (day) => ({ data: { latency_ms: 800 + wobble(day), errors: day < DAYS - 1 ? 1 : 7 } }),
    limits: [
      { metric: "Latency", above: 60_000 },
      { metric: "Errors", above: 5 },
    ],
  },
  "ops.services": {
    payload: (day) => ({
      services: {
        api: { p95_ms: 200 + wobble(day), log: "started\nready" },
        web: { p95_ms: 90 + wobble(day), log: "started\nready" },
      },
    }),
    limits: [{ metric: "Services › API › P95", above: 210 }],
  },
  "sales.leads": {
    payload: (day) => ({ metrics: { leads: 40 + wobble(day) }, leads: leads(3), risks: ["Churn at Alder"] }),
    limits: [{ metric: "Leads (rows)", above: 3 }],
  },
  "finance.costs": {
    payload: (day) => ({
      cost_usd: 100 + wobble(day),
      cost_eur: 90 + wobble(day),
      refunds_cents: 5000 + wobble(day),
      tiles: [{ label: "Open invoices", value: 12 }],
    }),
    limits: [
      { metric: "Cost (€)", above: 95 },
      { metric: "Refunds cents", above: 5100 },
    ],
  },
  "sales.signups": {
    payload: (day) => ({ plan: ["Free", "Team", "Firm"], signups: [30 + day, 8, 2] }),
    limits: [{ metric: "Rows", below: 3 }],
  },
};
