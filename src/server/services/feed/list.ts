import type { FeedEntry, FeedPage, RunInfo } from "@/core/feed/entry";
import { foldRuns, type Run, seriesKey } from "@/core/feed/runs";
import type { Summary } from "@/core/report/schemas";
import type { Context } from "@/server/services/context";
import { cursorFormat, seqCursor, seqPart } from "@/server/services/cursor";
import { feedQueryOf, listReports, type ReportFilters } from "@/server/services/reports/list";
import { type OutlineRow, selectSummaries } from "@/server/services/reports/sql/feed";
import { selectReadState } from "@/server/services/reports/sql/unread";
import { summaryOf } from "@/server/services/reports/summary";
import { withSettings } from "@/server/services/series-settings/load";
import { viewerOf } from "@/server/services/series/describe";
import { listMutedSeries } from "@/server/services/series/mute";
import { dateReader, readDays, REPORTS_A_PART } from "./days";

/**
 * Where the page's first day begins, and the row after which the page does. A day is folded from its beginning each
 * time, so that a run which an earlier page showed does not come again.
 */
const feedCursor = cursorFormat(seqPart, seqPart);

type FeedFilters = Omit<ReportFilters, "after" | "cursor">;
type Position = [dayBelow: number, below: number];

interface Rows {
  rows: { report: Summary; run?: Run<OutlineRow> }[];
  next: Position | null;
}

const seqOf = (report: Summary): number => Number(report.cursor);

/** The reports as a person reads them: with runs folded, muted series left out, and what is unread marked. */
export async function listFeed(
  ctx: Context,
  { cursor, ...filters }: FeedFilters & { cursor?: string },
): Promise<FeedPage> {
  const from = feedCursor.read(cursor);
  const { search, pinned, status = "ok" } = filters;
  const picksReports = Boolean(search?.trim()) || pinned === true || status !== "ok";
  const { rows, next } = await (picksReports ? singleRows : foldedRows)(ctx, filters, from);

  const seqs = rows.map(({ report }) => seqOf(report));
  const states = await selectReadState(ctx.db.sql, viewerOf(ctx).userId, seqs);
  const dateOf = dateReader(filters.timezone);
  const entries = rows.map(({ report, run }): FeedEntry => {
    const state = states.get(seqOf(report));
    const folded = run?.map(({ seq }) => seq) ?? [seqOf(report)];
    return {
      report,
      series_id: state?.series_id ?? null,
      day: dateOf(new Date(report.created_at)),
      unread_count: folded.filter((seq) => seq > (state?.seen_seq ?? Infinity)).length,
      run: run && run.length > 1 ? describeRun(run) : null,
    };
  });
  const start = from ?? (seqs[0] === undefined ? null : startingBelow(seqs[0] + 1));
  return {
    entries,
    start_cursor: start && feedCursor.write(...start),
    next_cursor: next && feedCursor.write(...next),
  };
}

const startingBelow = (seq: number): Position => [seq, seq];

async function singleRows(ctx: Context, filters: FeedFilters, from?: Position): Promise<Rows> {
  const page = await listReports(ctx, { ...filters, cursor: from && seqCursor.write(from[1]) });
  return {
    rows: page.reports.map((report) => ({ report })),
    next: page.next_cursor === null ? null : startingBelow(Number(page.next_cursor)),
  };
}

async function foldedRows(ctx: Context, filters: FeedFilters, from?: Position): Promise<Rows> {
  const { runs, next } = await findRuns(ctx, filters, from);
  const newest = await selectSummaries(
    ctx.db.sql,
    runs.map(([{ seq }]) => seq),
  );
  const reports = new Map(
    (await withSettings(ctx, newest.map(summaryOf))).map((each) => [seqOf(each), each]),
  );
  const rows = runs.flatMap((run) => {
    const report = reports.get(run[0].seq);
    return report ? { report, run } : [];
  });
  return { rows, next };
}

async function findRuns(
  ctx: Context,
  filters: FeedFilters,
  [dayBelow, below]: Partial<Position> = [],
): Promise<{ runs: Run<OutlineRow>[]; next: Position | null }> {
  const query = { ...(await feedQueryOf(ctx, filters)), below: dayBelow };
  const muted = await mutedKeys(ctx, filters);
  const runs: Run<OutlineRow>[] = [];
  let read = 0;

  for await (const { reports, isLast } of readDays(ctx.db.sql, query, filters.timezone)) {
    const foldable = reports.map((row) =>
      Object.assign(row, { standsAlone: row.pinned || row.is_quoted === 1 }),
    );
    for (const run of foldRuns(foldable)) {
      const [newest] = run;
      if (newest.seq >= (below ?? Infinity)) continue;
      if (newest.status === "ok" && !newest.standsAlone && muted.has(seriesKey(newest))) continue;
      if (runs.length === filters.limit) return { runs, next: [(reports[0]?.seq ?? 0) + 1, newest.seq + 1] };
      runs.push(run);
    }
    read += reports.length;
    const isFull = runs.length === filters.limit || read >= REPORTS_A_PART;
    if (isFull && !isLast) return { runs, next: startingBelow(reports.at(-1)?.seq ?? 0) };
  }
  return { runs, next: null };
}

/** Whoever names an agent, a type or a subject wants to see it, muted or not. */
async function mutedKeys(
  ctx: Context,
  { agent_name, report_type, subject }: FeedFilters,
): Promise<Set<string>> {
  if (ctx.actor.kind !== "person" || agent_name?.length || report_type || subject) return new Set();
  return new Set((await listMutedSeries(ctx)).series.map(seriesKey));
}

function describeRun(run: Run<OutlineRow>): RunInfo {
  const oldest = run.at(-1) ?? run[0];
  const bounds = run
    .flatMap(({ period_start, period_end }) => [period_start ?? [], period_end ?? []].flat())
    .sort();
  return {
    count: run.length,
    oldest_cursor: seqCursor.write(oldest.seq),
    oldest_at: oldest.created_at.toISOString(),
    period_start: bounds[0] ?? null,
    period_end: bounds.at(-1) ?? null,
  };
}
