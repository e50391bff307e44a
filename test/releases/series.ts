/** The series that the agent `scout` files daily in every frozen store. Later tests file their next days. */

export const DAYS = 12;
const LAST = DAYS - 1;

/** Nine o'clock on a day of the store's life. */
export const timeOf = (day: number) => Date.UTC(2026, 11, 1 + day, 9);

interface Daily {
  report(day: number): { payload: object; status?: string };
  /** By the labels that 0.1.0 gave, unless `field` has the name for later releases. */
  limits?: { metric: string; field?: string; above?: number; below?: number }[];
  /** What its owner did with the item that it opened. */
  item?: "dismiss" | "snooze";
}

const wobble = (day: number) => [0, 4, -3, 1, -1, 3, -2][day % 7];
const leads = (count: number, day: number) =>
  Array.from({ length: count }, (_, n) => ({ company: `Firm ${n}`, score: 50 + n + day }));

/** Each goes wrong on the last day, and stays wrong. */
export const TROUBLES = {
  threshold: {
    report: (day) => ({ payload: { errors: day < LAST ? 4 : 7 } }),
    limits: [{ metric: "Errors", above: 5 }],
  },
  flagged: { report: (day) => ({ payload: { checks: 9 }, status: day < LAST ? "ok" : "warning" }) },
  empty: { report: (day) => ({ payload: { customers: leads(day < LAST ? 4 : 0, 0) } }) },
  unusual: { report: (day) => ({ payload: { visits: (day < LAST ? 500 : 50_000) + wobble(day) } }) },
} satisfies Record<string, Daily>;

export const SERIES: Record<string, Daily> = {
  // Metrics that a later release might come to know differently.
  "ops.health": {
    report: (day) => ({ payload: { data: { latency_ms: 800 + wobble(day), errors: 1 } } }),
    limits: [{ metric: "Latency", above: 60_000 }],
  },
  "ops.services": {
    report: (day) => ({
      payload: {
        services: {
          api: { p95_ms: 200 + wobble(day), log: "started\nready" },
          web: { p95_ms: 90 + wobble(day), log: "started\nready" },
        },
      },
    }),
    limits: [{ metric: "Services › API › P95", above: 210 }],
  },
  "sales.leads": {
    report: (day) => ({
      payload: { metrics: { leads: 40 + wobble(day) }, leads: leads(3, day), risks: ["Churn at Alder"] },
    }),
    limits: [{ metric: "Leads (rows)", above: 3 }],
  },
  "finance.costs": {
    report: (day) => ({
      payload: {
        cost_usd: 100 + wobble(day),
        cost_eur: 90 + wobble(day),
        refunds_cents: 5000 + wobble(day),
        tiles: [{ label: "Open invoices", value: "12.000" }],
      },
    }),
    limits: [
      { metric: "Cost (€)", above: 95 },
      { metric: "Refunds cents", above: 5100 },
    ],
  },
  "sales.signups": {
    report: (day) => ({ payload: { plan: ["Free", "Team", "Firm"], signups: [30 + day, 8, 2] } }),
    limits: [{ metric: "Rows", field: "plan", below: 3 }],
  },
  ...Object.fromEntries(
    Object.entries(TROUBLES).flatMap(([kind, trouble]) => [
      [`open.${kind}`, trouble],
      [`dismissed.${kind}`, { ...trouble, item: "dismiss" }],
      [`snoozed.${kind}`, { ...trouble, item: "snooze" }],
    ]),
  ),
};

export const dailyReport = (report_type: string, day: number) => ({
  report_type,
  title: "Daily",
  ...SERIES[report_type].report(day),
});
