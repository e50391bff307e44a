import { randomFor } from "@/cli/demo/random";
import { COMPANIES, dayOf, type Routine } from "@/cli/demo/routine";
import { DAY, WEEK } from "@/core/time";

const STAGES = ["new", "contacted", "contacted", "qualified", "qualified", "proposal"];
const LEADS_A_WEEK = 2;

/** Each week two leads arrive, the others move on, and the oldest leave. */
function pipeline(week: number): { company: string; score: number }[] {
  return Array.from({ length: STAGES.length * LEADS_A_WEEK }, (_, place) => {
    const lead = week * LEADS_A_WEEK - place;
    const random = randomFor("lead", lead);
    const company = COMPANIES[lead % COMPANIES.length] ?? "";
    const host = `${company.split(" ")[0]?.toLowerCase().replace("é", "e")}.example`;
    const stage = STAGES[Math.floor(place / LEADS_A_WEEK)] ?? "new";
    const score = random.between(45, 75) + 4 * STAGES.indexOf(stage);
    return {
      company,
      stage,
      score,
      deal_size_usd: random.between(12, 140) * 500,
      contact: `hello@${host}`,
      source: `https://${host}/careers`,
    };
  }).sort((a, b) => b.score - a.score);
}

const RIVALS = ["Northgate", "Oakline", "Parallax"];
const MOVES = [
  ["Raised the Team plan by $5 a seat", "pricing"],
  ["Launched single sign-on on every plan", "changelog"],
  ["Opened four sales roles in Berlin", "jobs"],
  ["Removed the free tier from the pricing page", "pricing"],
  ["Published a migration guide aimed at our customers", "blog"],
  ["Announced a data centre in Frankfurt", "blog"],
  ["Shipped an audit log API", "changelog"],
  ["Cut the annual discount from 20% to 15%", "pricing"],
  ["Had a 40-minute outage of the public API", "status"],
] as const;

function movesUntil(at: Date): { detected_at: string; competitor: string; change: string; url: string }[] {
  const today = Math.floor(+at / DAY);
  return [1, 2, 3, 4, 5, 6, 7].flatMap((daysAgo) => {
    const day = today - daysAgo;
    const random = randomFor("move", day);
    const [change, page] = MOVES[day % MOVES.length] ?? MOVES[0];
    const competitor = random.pick(RIVALS);
    const detected_at = new Date(day * DAY + random.between(480, 1100) * 60_000).toISOString();
    return random.chance(0.7)
      ? { detected_at, competitor, change, url: `https://${competitor.toLowerCase()}.example/${page}` }
      : [];
  });
}

const ACCOUNTS = COMPANIES.slice(12);

export const sales: Routine[] = [
  {
    agent: "prospector",
    cron: "0 7 * * MON",
    file: ({ at }) => [
      {
        report_type: "prospector.weekly_leads",
        title: "Leads worth a call",
        period_start: dayOf(+at - WEEK),
        period_end: dayOf(+at - DAY),
        payload: { leads: pipeline(Math.floor(+at / WEEK)) },
      },
    ],
  },
  {
    agent: "recon",
    cron: "30 6 * * *",
    file: ({ at }) => [
      {
        report_type: "recon.competitor_changes",
        title: "Competitor moves, last seven days",
        payload: { changes: movesUntil(at) },
      },
    ],
  },
  {
    agent: "account-manager",
    cron: "15 5 * * *",
    file: ({ at, ago }) =>
      ACCOUNTS.map((account, index) => {
        // Each account changes every few weeks, on a day of its own, so that most days are routine.
        const spell = Math.floor((ago / DAY + index * 2) / 24);
        const random = randomFor("account", account, spell);
        const seats = randomFor("seats", account).between(40, 240) - 2 * spell;
        const isSlipping = account === "Thistle Games" && ago < 2 * DAY;
        return {
          report_type: "success.account_health",
          subject: account,
          title: isSlipping ? `${account} asked how to export their data` : `${account} is in good health`,
          status: isSlipping ? "warning" : "ok",
          period_end: dayOf(+at - DAY),
          payload: {
            active_seats: random.around(seats * (isSlipping ? 0.74 : 0.8), 0.08),
            open_tickets: random.between(0, 3),
            monthly_revenue: `$${(seats * 25).toLocaleString("en")}`,
            plan: seats > 120 ? "Business" : "Team",
          },
        };
      }),
  },
];
