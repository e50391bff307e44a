import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { findNamed, metricNamed } from "@/core/fields/metric";
import { badRequest } from "@/core/refusal";
import { prefixOf, readTypeFilter } from "@/core/report/filters";
import { ReaderCalendar } from "@/core/trends/calendar";
import { comparePlaces } from "@/core/trends/place";
import { reduceStats } from "@/core/trends/reduce";
import { mergeStats, mergeSummaries, type Stats, statsIn, type Summary } from "@/core/trends/summary";
import type { Reducer } from "@/core/trends/trend";
import { currencyOf } from "@/core/values/currency";
import { addUp } from "@/core/values/sum";
import { visibleAgents } from "@/server/access/policy";
import type { Prisma, Series } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { readNumbers } from "./read";

const MOST_SERIES = 2000;

const shareSchema = z.object({
  id: z.string(),
  agent_name: z.string(),
  report_type: z.string(),
  subject: z.string().nullable(),
  value: z.number(),
});

export const totalsSchema = z.object({
  totals: z
    .array(z.object({ unit: z.string().nullable(), value: z.number(), series: z.array(shareSchema) }))
    .describe("One entry for each unit, the most widely used first. Units that convert count as one."),
});
export type Totals = z.infer<typeof totalsSchema>;

export interface TotalsRequest {
  metric: string;
  reduce: Reducer;
  report_type?: string;
  agent_name?: string;
  since?: string;
  until?: string;
  timezone?: string;
}

type NamedSeries = Pick<Series, "id" | "agent_name" | "report_type" | "subject">;

interface Share {
  series: NamedSeries;
  stats: Stats;
}

/** One metric over a span, across every matching series that the caller may read. */
export async function getTotals(ctx: Context, request: TotalsRequest): Promise<Totals> {
  const calendar = new ReaderCalendar(request);
  const found: Share[] = [];
  for (const series of await findMatchingSeries(ctx, request)) {
    for (const stats of await readStats(ctx, series.id, calendar, request)) found.push({ series, stats });
    await nextTurn();
  }

  const { reduce } = request;
  const totals = groupByUnit(found).map(({ unit, shares }) => ({
    unit,
    value:
      reduce === "last"
        ? addUp(shares.map(({ stats }) => stats.last.value))
        : reduceStats(shares.map(({ stats }) => stats).reduce(mergeStats), reduce).value,
    series: shares.map(({ series, stats }) => ({
      ...series,
      subject: series.subject || null,
      value: reduceStats(stats, reduce).value,
    })),
  }));
  return { totals: totals.sort((a, b) => b.series.length - a.series.length) };
}

/** Shares whose units convert are one group. Cents of no named currency join one only if no other would take them. */
function groupByUnit(shares: Share[]): { unit: string | null; shares: Share[] }[] {
  // Whole currencies come first, so that a total is in dollars, and bare cents cannot join dollars to euros.
  const order = (unit: string | null): number => {
    const currency = currencyOf(unit);
    return currency?.parts !== 100 ? 0 : currency.code ? 1 : 2;
  };
  const groups: { unit: string | null; shares: Share[] }[] = [];
  const groupOf = new Map<string | null, (typeof groups)[number]>();
  for (const { stats } of shares.toSorted((a, b) => order(a.stats.unit) - order(b.stats.unit))) {
    if (groupOf.has(stats.unit)) continue;
    const [only, another] = groups.filter(({ unit }) => statsIn(unit, stats));
    const group = only && !another ? only : { unit: stats.unit, shares: [] };
    if (group !== only) groups.push(group);
    groupOf.set(stats.unit, group);
  }
  for (const { series, stats } of shares) {
    const group = groupOf.get(stats.unit);
    group?.shares.push({ series, stats: statsIn(group.unit, stats) as Stats });
  }
  return groups;
}

/** The series that a total is over, whoever may read them. */
export function matchingSeries(
  request: Pick<TotalsRequest, "report_type" | "agent_name">,
): Prisma.SeriesWhereInput {
  const type = readTypeFilter(request.report_type);
  const prefix = prefixOf(type);
  return {
    agent_name: request.agent_name || undefined,
    // A range, because `startsWith` would take the underscore in a type for a wildcard.
    report_type: prefix === null ? type : { gte: prefix, lt: `${prefix}\u{10FFFF}` },
  };
}

async function findMatchingSeries(ctx: Context, request: TotalsRequest): Promise<NamedSeries[]> {
  const found = await ctx.db.series.findMany({
    where: { agent: visibleAgents(ctx.actor), ...matchingSeries(request) },
    select: { id: true, agent_name: true, report_type: true, subject: true },
    orderBy: [{ agent_name: "asc" }, { report_type: "asc" }, { subject: "asc" }],
    take: MOST_SERIES + 1,
  });
  if (found.length <= MOST_SERIES) return found;
  throw badRequest(`More than ${MOST_SERIES} series match. Narrow it with report_type or agent_name.`);
}

/** What one series gave for the metric in the span: nothing, or an entry for each unit. */
async function readStats(
  ctx: Context,
  series_id: string,
  calendar: ReaderCalendar,
  { metric, reduce }: TotalsRequest,
): Promise<Stats[]> {
  let all: Summary | undefined;
  const rowsARead = reduce === "last" ? 8 : undefined;
  const accepts = reduce === "last" ? undefined : (): boolean => true;
  for await (const summary of readNumbers(ctx, { series_id, calendar, accepts, rowsARead })) {
    all = all ? mergeSummaries(all, summary) : summary;
    if (reduce === "last") break;
  }
  if (!all || findNamed(metric, all.fields).length === 0) return [];

  // A metric that the latest report lacks has no latest value.
  const { newest } = all;
  // `cost_usd` and `cost_eur`, sent in turn, are both the "Cost".
  const { field } = metricNamed(metric, all.fields);
  const stats = findNamed(metric, all.fields).flatMap((each) => (each.field === field ? each.stats : []));
  return reduce === "last" ? stats.filter(({ last }) => comparePlaces(last, newest) === 0) : stats;
}
