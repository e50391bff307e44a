import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { TrendBuilder, type BuiltLine } from "@/core/trends/build-trend";
import { ReaderCalendar } from "@/core/trends/calendar";
import { rollUp } from "@/core/trends/roll-up";
import type { Summary } from "@/core/trends/summary";
import { type Interval, type Reducer, trendLineSchema, type TrendLine } from "@/core/trends/trend";
import type { Context } from "@/server/services/context";
import { rangeOf, readNumbers } from "@/server/services/numbers/read";
import { countSummaries } from "@/server/services/numbers/sql";
import { POINTS_A_SUMMARY } from "@/server/services/numbers/summarize";
import { readTableNumbers } from "@/server/services/rows/numbers";
import { findVisibleSeries } from "./find";
import { selectReportIds } from "./sql/points";

const POINTS_AN_ANSWER = 12_000;

export const trendSchema = z.object({
  metrics: z.array(trendLineSchema),
  by_day: z
    .boolean()
    .describe("Whether its periods are dates, so that each `at` names a day in UTC and not a moment."),
});
export type Trend = z.infer<typeof trendSchema>;

export interface TrendRequest {
  id: string;
  metric?: string;
  block?: string;
  row?: string;
  since?: string;
  by?: Interval;
  reduce?: Reducer;
  timezone?: string;
  points: number;
}

export async function getTrend(ctx: Context, request: TrendRequest): Promise<Trend> {
  const { id, metric, block, row, by, reduce, points } = request;
  await findVisibleSeries(ctx, id);
  if (reduce && !by) throw badRequest('reduce needs by. Add by="day", "week" or "month".');
  if (block && !row) throw badRequest("block needs row. Name one of that table's rows, or leave block out.");

  const calendar = new ReaderCalendar(request, { byChartTime: !by });
  const numbers = row
    ? readTableNumbers(ctx, { series_id: id, block, row, calendar })
    : await readSeries(ctx, request, calendar);
  const summaries = by ? await rollUp(numbers, { calendar, by, reduce: reduce ?? "mean" }) : numbers;

  const builder = new TrendBuilder({ pointsPerLine: points, points: POINTS_AN_ANSWER }, metric || undefined);
  for await (const summary of summaries) builder.add(summary);
  return { metrics: await withReportIds(ctx, builder.lines()), by_day: builder.isByDay };
}

/** Reads the largest summaries that lose nothing which the answer would show. */
async function readSeries(
  ctx: Context,
  { id, by, points }: TrendRequest,
  calendar: ReaderCalendar,
): Promise<AsyncIterable<Summary>> {
  const wanted = { series_id: id, calendar };
  if (by) return readNumbers(ctx, { ...wanted, accepts: (each) => calendar.intervalOf(each, by) !== null });

  // A summary gives two points, and thinning may leave a line only half of the points that it has room for.
  const reports = (await countSummaries(ctx.db.sql, rangeOf(wanted))) * POINTS_A_SUMMARY;
  const largest = (4 * reports) / points;
  return readNumbers(ctx, {
    ...wanted,
    accepts: largest > 4 ? (each) => each.reports <= largest : undefined,
  });
}

async function withReportIds(ctx: Context, lines: BuiltLine[]): Promise<TrendLine[]> {
  const seqs = new Set(lines.flatMap(({ points }) => points.map(({ seq }) => seq)));
  const ids = new Map((await selectReportIds(ctx.db.sql, [...seqs])).map(({ seq, id }) => [seq, id]));
  return lines.map((line) => ({
    ...line,
    points: line.points.map(({ at, date, value, seq }) => ({
      at: new Date(at).toISOString(),
      ...(date && { date }),
      value,
      report_id: ids.get(seq) ?? null,
    })),
  }));
}
