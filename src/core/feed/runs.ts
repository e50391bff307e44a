import type { ReportHead } from "@/core/report/schemas";

/** Enough of a report to tell whether it repeats others. */
export interface Foldable extends Pick<ReportHead, "agent_name" | "report_type" | "subject" | "title"> {
  seq: number;
  status: string;
  /** It is pinned, or an attention item points to it. */
  standsAlone: boolean;
}

/** Reports of one series that share a row, newest first. */
export type Run<Report> = [Report, ...Report[]];

const SHORTEST_RUN = 3;
/** A series whose OK reports would take more rows than this in a row is folded whatever its titles say. */
const MOST_ROWS = 20;

export const seriesKey = (series: Pick<Foldable, "agent_name" | "report_type" | "subject">): string =>
  `${series.agent_name} ${series.report_type} ${series.subject ?? ""}`;

/** A title without its numbers, so that "Check at 14:05" repeats "Check at 14:06". */
export const titleShape = (title: string): string => title.replace(/\d[\d.,]*/g, "0");

/**
 * Sorts one day's reports, given newest first, into rows. Each row lies where its newest report does. Only a report of
 * the same series ends a run, so series that take turns fold as well as one alone.
 */
export function foldRuns<Report extends Foldable>(reports: Report[]): Run<Report>[] {
  const bySeries = new Map<string, Report[]>();
  for (const report of reports) {
    const key = seriesKey(report);
    const series = bySeries.get(key);
    if (series) series.push(report);
    else bySeries.set(key, [report]);
  }
  return [...bySeries.values()]
    .flatMap((series) => split(series, (a, b) => a.status === b.status && !a.standsAlone && !b.standsAlone))
    .flatMap(foldByTitle)
    .sort(([a], [b]) => b.seq - a.seq);
}

function foldByTitle<Report extends Foldable>(reports: Run<Report>): Run<Report>[] {
  const rows = split(
    reports,
    (a, b) => a.title === b.title || titleShape(a.title) === titleShape(b.title),
  ).flatMap((run) => (run.length >= SHORTEST_RUN ? [run] : run.map((report): Run<Report> => [report])));
  return rows.length > MOST_ROWS && reports[0].status === "ok" ? [reports] : rows;
}

function split<Item>(items: Item[], belongTogether: (a: Item, b: Item) => boolean): Run<Item>[] {
  const runs: Run<Item>[] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && belongTogether(run[0], item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
