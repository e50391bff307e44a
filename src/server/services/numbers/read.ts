import { setImmediate as nextTurn } from "node:timers/promises";
import { DERIVED_VERSION } from "@/core/report/derive";
import { applyToSummary } from "@/core/settings/apply";
import { readSettings } from "@/core/settings/settings";
import type { ReaderCalendar } from "@/core/trends/calendar";
import { comparePlaces } from "@/core/trends/place";
import type { Summary } from "@/core/trends/summary";
import type { Platform } from "@/server/platform/platform";
import type { PointPosition } from "@/server/services/series/sql/points";
import { pace } from "@/server/services/workload/pace";
import {
  type Range,
  selectCurrentPoints,
  selectKept,
  selectParts,
  selectSettings,
  selectSummaries,
} from "./sql";
import { type Part, summariesOfPoints } from "./summarize";

const ROWS_A_READ = 500;
/** A row may hold one number or 500, so the first read is short, and each later one is sized by the one before. */
const FIRST_ROWS = 32;
const CHARACTERS_A_READ = 256 * 1024;

export interface NumbersRequest {
  series_id: string;
  /** Only what lies in its span. */
  calendar?: ReaderCalendar;
  /** The series as it stood with the report at this place. */
  upTo?: PointPosition;
  /** Whether a summary of several stored reports will do in their place. By default none does. */
  accepts?: (summary: Summary) => boolean;
  /** For a caller that will stop early. */
  rowsARead?: number;
}

/**
 * A series' top-level numbers, newest first: those of stored reports and those kept of expired ones, without any
 * that was corrected. Trends, totals and sparklines all read through here. They come as the series' owner has
 * described them. It does not check access.
 */
export async function* readNumbers(platform: Platform, request: NumbersRequest): AsyncGenerator<Summary> {
  const { calendar, accepts, rowsARead = ROWS_A_READ } = request;
  const range = rangeOf(request);
  const settings = readSettings(await selectSettings(platform.db.sql, request.series_id));
  const stored = accepts
    ? readSummarized(platform, range, (summary) => {
        const overlap = calendar?.overlap(summary) ?? "all";
        return overlap === "none" || (overlap === "all" && accepts(summary));
      })
    : readPoints(platform, range, rowsARead);
  const kept = readKept(platform, range, rowsARead);

  let [nextStored, nextKept] = await Promise.all([stored.next(), kept.next()]);
  while (!nextStored.done || !nextKept.done) {
    await pace();
    const isKept =
      nextStored.done ||
      (!nextKept.done && comparePlaces(nextKept.value.newest, nextStored.value.newest) > 0);
    const summary: Summary = (isKept ? nextKept : nextStored).value;
    if (calendar?.overlap(summary) !== "none") yield applyToSummary(settings, summary);
    if (isKept) nextKept = await kept.next();
    else nextStored = await stored.next();
  }
}

/** What is kept of the newest expired report in a span. */
export async function findNewestKept(
  platform: Platform,
  request: NumbersRequest,
): Promise<Summary | undefined> {
  for await (const summary of readKept(platform, rangeOf(request), ROWS_A_READ))
    if (request.calendar?.overlap(summary) !== "none") return summary;
  return undefined;
}

export function rangeOf({ series_id, calendar, upTo }: NumbersRequest): Range {
  const { since, until } = calendar?.storedRange ?? {};
  const positionAt = (at?: Date): PointPosition | undefined => at && { at, report_seq: 0 };
  return { series_id, after: positionAt(since), upTo: upTo ?? positionAt(until), asOf: upTo };
}

/** Pages through a range, newest first, and lets other work run between pages. */
async function* pagesOf<Row extends PointPosition & ({ metrics: string } | { summary: string })>(
  range: Range,
  most: number,
  select: (range: Range, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let limit = Math.min(most, FIRST_ROWS);
  for (let { upTo } = range; ; await nextTurn()) {
    const page = await select({ ...range, upTo }, limit);
    yield page;
    const last = page[limit - 1];
    if (!last) return;
    upTo = { at: last.at, report_seq: last.report_seq - 1 };
    const characters = page.reduce(
      (sum, row) => sum + ("metrics" in row ? row.metrics : row.summary).length,
      0,
    );
    limit = Math.min(most, Math.ceil((limit * CHARACTERS_A_READ) / characters));
  }
}

async function* readPoints(platform: Platform, range: Range, limit = ROWS_A_READ): AsyncGenerator<Summary> {
  for await (const page of pagesOf(range, limit, (...args) => selectCurrentPoints(platform.db.sql, ...args)))
    yield* await summariesOfPoints(platform, page);
}

async function* readKept({ db }: Platform, range: Range, limit: number): AsyncGenerator<Summary> {
  for await (const page of pagesOf(range, limit, (...args) => selectKept(db.sql, ...args)))
    for (const { summary } of page) yield { ...(JSON.parse(summary) as Summary), isKept: true };
}

/** Gives a stored summary where `willDo` takes it, else those of its parts that it takes, else single points. */
async function* readSummarized(
  platform: Platform,
  range: Range,
  willDo: (summary: Summary) => boolean,
): AsyncGenerator<Summary> {
  const { series_id } = range;
  const db = platform.db.sql;
  const select = (page: Range, limit: number): ReturnType<typeof selectSummaries> =>
    selectSummaries(db, page, DERIVED_VERSION, limit);

  /** All that lies after this place has been given. */
  let done = range.upTo;
  for await (const page of pagesOf(range, ROWS_A_READ, select)) {
    for (const row of page) {
      const whole = JSON.parse(row.summary) as Summary;
      const parts: Part[] = willDo(whole)
        ? [{ after: [+row.after_at, row.after_seq], upTo: [+row.at, row.report_seq], summary: whole }]
        : (JSON.parse((await selectParts(db, series_id, row)) ?? "[]") as Part[]).filter(({ summary }) =>
            willDo(summary),
          );

      for (const { after, upTo, summary } of parts) {
        const end = { at: new Date(upTo[0]), report_seq: upTo[1] };
        const adjoins = done && +done.at === upTo[0] && done.report_seq === upTo[1];
        if (!adjoins) yield* readPoints(platform, { series_id, after: end, upTo: done });
        yield summary;
        done = { at: new Date(after[0]), report_seq: after[1] };
      }
    }
  }
  yield* readPoints(platform, { ...range, upTo: done });
}
