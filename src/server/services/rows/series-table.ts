import { setImmediate as nextTurn } from "node:timers/promises";
import { quote, Refusal } from "@/core/refusal";
import { isOutdated, ownKeyOf } from "@/core/rows/chunks";
import { keyAt, type RowKeys } from "@/core/rows/series-key";
import type { RowKey } from "@/core/rows/table";
import { fieldOfBlock } from "@/core/rows/tables-of";
import { readSettings, type Settings } from "@/core/settings/settings";
import type { Context } from "@/server/services/context";
import { findVisibleSeries } from "@/server/services/series/find";
import type { PointPosition } from "@/server/services/series/sql/points";
import { inRuns } from "@/server/services/workload/in-runs";
import { UNSHOWN } from "./chunk-reports";
import { indexRowsNow } from "./index-rows";
import { rowKeysOfSeries } from "./keys";
import {
  selectChunks,
  selectProgress,
  selectSeriesPoints,
  selectTables,
  type IndexablePoint,
  type TableRow,
} from "./sql";

const POINTS_A_READ = 200;
const BYTES_A_READ = 8 * 1024 * 1024;

/** One table through all the reports of a series. */
export interface SeriesTable {
  series_id: string;
  field: string;
  key: RowKey;
  /** The keys of all the series' tables. */
  keys: RowKeys;
  settings: Settings;
}

/** A table of a series that the caller may read: by default, the first of the newest report that has one. */
export async function findSeriesTable(ctx: Context, id: string, block?: string): Promise<SeriesTable | null> {
  const series = await findVisibleSeries(ctx, id);
  const [keys, settings] = [rowKeysOfSeries(series), readSettings(series.settings)];
  const fields = block ? [`=${block}`, fieldOfBlock(block)] : null;
  const pick = (tables: TableRow[]): TableRow | undefined =>
    fields
      ? fields.flatMap((field) => tables.filter((table) => table.field === field))[0]
      : tables.find(({ position }) => position !== UNSHOWN);

  const others = new Set<string>();
  for await (const run of currentPoints(ctx, id, { firstAlone: true, keys })) {
    const tables = await selectTables(ctx.db.sql, seqsOf(run));
    for (const { report_seq } of run) {
      const field = pick(tables.filter((table) => table.report_seq === report_seq))?.field;
      if (field === undefined) continue;
      const known = keyAt(keys, field);
      const [chunk] = known ? [] : await selectChunks(ctx.db.sql, [report_seq], field, 0);
      const key = known ?? (chunk?.content ? ownKeyOf(chunk.content) : []);
      return {
        series_id: id,
        field,
        key,
        settings,
        keys: new Map([...keys, [field.replace(/^=/, ""), key]]),
      };
    }
    for (const { field, position } of tables) if (position !== UNSHOWN) others.add(field);
  }
  if (!block || others.size === 0) return null;
  const choices = [...others].slice(0, 10).map((field) => quote(field));
  throw new Refusal(
    "NOT_FOUND",
    `This series has no table ${quote(block)}. Use one of ${choices.join(", ")}.`,
  );
}

export interface Range {
  /** Exclusive. */
  before?: PointPosition;
  since?: Date;
}

/**
 * The table in each report of its series, newest first: all its chunks, or only the one that holds `hash`.
 * A report that lacks the table has none.
 */
export async function* readSeriesTable(
  ctx: Context,
  { series_id, field, key, keys }: SeriesTable,
  { hash, ...range }: Range & { hash?: number },
): AsyncGenerator<{ point: IndexablePoint; chunks: string[] }> {
  async function read(run: IndexablePoint[]): Promise<Map<number, string[]>> {
    const chunks = new Map(run.map(({ report_seq }) => [report_seq, [] as string[]]));
    for (const { report_seq, content } of await selectChunks(ctx.db.sql, seqsOf(run), field, hash))
      if (content !== null) chunks.get(report_seq)?.push(content);
    return chunks;
  }

  for await (const run of currentPoints(ctx, series_id, { ...range, keys })) {
    let chunks = await read(run);
    const outdated = run.filter(({ report_seq }) => {
      const content = chunks.get(report_seq)?.[0];
      return content !== undefined && isOutdated(content, key);
    });
    if (outdated.length > 0) {
      await indexRowsNow(ctx, outdated, keys);
      chunks = await read(run);
    }
    for (const point of run) yield { point, chunks: chunks.get(point.report_seq) ?? [] };
  }
}

export function liesBefore(a: PointPosition, b: PointPosition): boolean {
  return +a.at < +b.at || (+a.at === +b.at && a.report_seq < b.report_seq);
}

const seqsOf = (points: IndexablePoint[]): number[] => points.map(({ report_seq }) => report_seq);

/** The reports that no later one corrects, newest first, in runs that are indexed by the time they are given. */
async function* currentPoints(
  ctx: Context,
  series_id: string,
  { before, since, keys, firstAlone }: Range & { keys: RowKeys; firstAlone?: boolean },
): AsyncGenerator<IndexablePoint[]> {
  const periods = new Set<string>();
  const isCurrent = ({ period }: IndexablePoint): boolean =>
    period === null || periods.size < periods.add(period).size;
  const isInRange = (point: IndexablePoint): boolean => !before || liesBefore(point, before);

  // The walk starts at the newest whatever the range, because a correction may lie outside it.
  let last: PointPosition | undefined;
  do {
    const limit = firstAlone && !last ? 1 : POINTS_A_READ;
    const page = await selectSeriesPoints(ctx.db.sql, { series_id, before: last, since, limit });
    for (const run of inRuns(page.filter(isCurrent).filter(isInRange), BYTES_A_READ)) {
      await indexRowsNow(ctx, await notYetIndexed(ctx, run), keys);
      yield run;
      await nextTurn();
    }
    last = page[limit - 1];
  } while (last);
}

async function notYetIndexed({ db }: Context, run: IndexablePoint[]): Promise<IndexablePoint[]> {
  const progress = await selectProgress(db.sql);
  const recent = run.filter(({ report_seq }) => report_seq > progress);
  if (recent.length === 0) return [];
  const indexed = new Set((await selectTables(db.sql, seqsOf(recent))).map(({ report_seq }) => report_seq));
  return recent.filter(({ report_seq }) => !indexed.has(report_seq));
}
