import type { ReaderCalendar } from "./calendar";
import { reduceStats } from "./reduce";
import { mergeSummaries, type Summary } from "./summary";
import type { Interval, Reducer } from "./trend";

/**
 * One summary for each day, week or month that has a report, newest first, with one value for each metric.
 * Each of the summaries given must lie within one of them.
 */
export async function rollUp(
  summaries: AsyncIterable<Summary>,
  { calendar, by, reduce }: { calendar: ReaderCalendar; by: Interval; reduce: Reducer },
): Promise<Summary[]> {
  const intervals = new Map<string, Summary>();
  for await (const summary of summaries) {
    const date = calendar.intervalOf(summary, by) as string;
    const later = intervals.get(date);
    intervals.set(date, later ? mergeSummaries(later, summary) : summary);
  }

  return [...intervals]
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([date, { newest, fields }]) => {
      const at = Date.parse(date);
      return {
        reports: 1,
        // No one report stands for an interval that lacks a metric.
        newest: { at, date, seq: 0 },
        dates: [at, at],
        fields: fields.map((field) => ({
          ...field,
          stats: field.stats.map((stats) => {
            const { value, seq } = reduceStats(stats, reduce);
            const one = { at, date, seq, value };
            const stopped = stats.last.seq !== newest.seq;
            return {
              stopped,
              unit: stats.unit,
              sum: value,
              count: 1,
              first: one,
              last: one,
              low: one,
              high: one,
            };
          }),
        })),
      };
    });
}
