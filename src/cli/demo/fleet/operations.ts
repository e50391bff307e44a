import { randomFor } from "@/cli/demo/random";
import type { Routine } from "@/cli/demo/routine";
import { DAY, HOUR, MINUTE } from "@/core/time";

/** The owner's threshold on the watchman's latency, which the last hours cross. */
export const LATENCY_RULE = { report_type: "ops.fleet_health", metric: "Latency", above: 300 };

const STOCK = ["Trail pack 28 l", "Steel flask", "Wool socks", "Rain shell", "Head torch", "Camp stove"];

export const operations: Routine[] = [
  {
    agent: "watchman",
    cron: "0 * * * *",
    file: ({ at, ago, random }) => {
      const busyness = 1 + 0.12 * Math.sin(((at.getUTCHours() - 8) / 24) * 2 * Math.PI);
      // An outage that ended while the visitor was away.
      const isDown = ago > 29 * HOUR && ago <= 31 * HOUR;
      return [
        {
          report_type: LATENCY_RULE.report_type,
          title: isDown ? "Checkout is failing for customers in Europe" : "Fleet health",
          status: isDown ? "error" : "ok",
          payload: {
            uptime: `${random.around(99.95, 0.0004, 2)}%`,
            errors: random.between(0, 6),
            latency: `${random.around(ago < 2 * HOUR ? 335 : 230 * busyness, 0.08)} ms`,
            cost_usd: random.around(17 * busyness, 0.1, 2),
          },
        },
      ];
    },
  },
  {
    agent: "crawler",
    cron: "0 */6 * * *",
    // It has stopped, so that the demo has a late series.
    file: ({ ago, random }) =>
      ago < 20 * HOUR
        ? []
        : [
            {
              report_type: "custom.crawl_state",
              title: "Crawler checkpoint",
              payload: {
                frontier: {
                  queued: random.around(5000, 0.2),
                  hosts: {
                    "a.example": { depth: 3, blocked: false },
                    "b.example": { depth: 1, blocked: true },
                  },
                },
                resume_token: random.between(1e8, 1e9).toString(36),
              },
            },
          ],
  },
  {
    agent: "stock-keeper",
    cron: "0 4 * * *",
    file: ({ at, ago }) => {
      const day = Math.floor(+at / DAY);
      const stock = STOCK.map((product, index) => {
        const random = randomFor("stock", product);
        const on_hand = random.between(150, 400) - ((day + index * 3) % 14) * random.between(4, 10);
        return {
          sku: `SKU-${101 + index}`,
          product,
          warehouse: random.pick(["Leeds", "Lyon"]),
          on_hand,
          reorder: on_hand < 150,
        };
      });
      // Its last run found nothing, as when a supplier's feed breaks without an error.
      return [
        {
          report_type: "warehouse.stock_levels",
          title: "Stock levels",
          payload: { stock: ago < DAY ? [] : stock },
        },
      ];
    },
  },
  {
    agent: "triage",
    cron: "*/20 * * * * *",
    history: MINUTE,
    file: ({ at, random }) => [
      {
        report_type: "support.queue",
        title: "Support queue",
        payload: {
          waiting: random.around(24 + 6 * Math.sin(+at / (5 * MINUTE)), 0.12),
          first_reply: `${random.around(11, 0.2, 1)} min`,
          solved_by_agent: `${random.around(62, 0.06)}%`,
        },
      },
    ],
  },
];
