import { randomFor } from "@/cli/demo/random";
import { COMPANIES, dayOf, type Routine } from "@/cli/demo/routine";
import { DAY } from "@/core/time";

/** Growing slowly, and lower at weekends. */
function revenueOn(time: number, ago: number): number {
  const isWeekend = [0, 6].includes(new Date(time).getUTCDay());
  return randomFor("revenue", dayOf(time)).around(
    (9200 - (ago / DAY) * 28) * (isWeekend ? 0.72 : 1),
    0.07,
    2,
  );
}

const CONTRADICTIONS = [
  "The refund window is **14 days** in the FAQ and **30 days** in the terms.",
  "Two pages give different rate limits for the export API.",
  "The pricing page lists single sign-on under Team; the docs say Business.",
  "The onboarding guide still shows the old invitation screen.",
  "The security page and the contract name different backup regions.",
];

const DECISIONS = [
  "match Northgate's new price, or hold",
  "approve the second support hire",
  "extend the Nettle Robotics pilot by a month",
  "move the launch to the first week of next month",
  "renew the data contract, or go to tender",
];

export const office: Routine[] = [
  {
    agent: "bookkeeper",
    cron: "0 3 * * *",
    file: ({ at, ago, random }) => {
      const days = Array.from({ length: 14 }, (_, index) => (14 - index) * DAY);
      const revenue = revenueOn(+at - DAY, ago + DAY);
      return [
        {
          report_type: "finance.daily_revenue",
          title: "Yesterday's revenue",
          period_end: dayOf(+at - DAY),
          payload: {
            revenue: { value: revenue, unit: "$" },
            orders: Math.round(revenue / random.around(61, 0.05)),
            // The last day's refunds are far outside their own range.
            refunds: { value: random.around(ago < DAY ? 2900 : 210, 0.2, 2), unit: "$" },
            revenue_by_day: Object.fromEntries(
              days.map((back) => [dayOf(+at - back), revenueOn(+at - back, ago + back)]),
            ),
          },
        },
      ];
    },
  },
  {
    agent: "kb-agent",
    cron: "0 2 * * *",
    file: ({ at, ago, random }) => {
      const day = Math.floor(+at / DAY);
      const open = CONTRADICTIONS.filter((_, index) => (day + index * 2) % 9 < 5);
      return [
        {
          report_type: "kb-agent.coherence",
          title: "Knowledge base coherence",
          payload: {
            summary: `## Contradictions that remain\n\n${open.map((line) => `- ${line}`).join("\n")}\n\nAll other pages agree.`,
            counters: {
              pages_checked: 1284 - Math.floor(ago / DAY) * 2,
              contradictions: open.length,
              stale_pages: random.between(14, 19),
            },
          },
        },
      ];
    },
  },
  {
    agent: "chief-of-staff",
    cron: "30 7 * * MON-FRI",
    file: ({ at, random }) => {
      const markdown = `**One decision today:** ${random.pick(DECISIONS)}.

| Team | State |
|---|---|
| Sales | ${random.between(2, 5)} calls booked; ${random.pick(COMPANIES)} asked for a proposal |
| Support | First replies in ${random.between(9, 14)} minutes |
| Operations | ${random.between(2, 9)} errors overnight, none seen by customers |

- [x] Invoices sent
- [ ] Reply to ${random.pick(COMPANIES)}`;
      const weekday = at.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
      return [
        {
          report_type: "chief-of-staff.daily_brief",
          title: `${weekday} brief`,
          period_end: dayOf(at),
          payload: { markdown },
        },
      ];
    },
  },
];
