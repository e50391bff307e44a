import type { ReportChunks } from "@/core/rows/all-rows";
import type { AllRows } from "@/core/rows/schemas";
import type { Context } from "@/server/services/context";
import { seqCursor } from "@/server/services/cursor";
import { CONTENT_TYPES, fileName } from "@/server/services/views/export";
import { runTask } from "@/server/services/workload/run";
import type { RowsChoice, SeenRowsQuery } from "./all-rows-tasks";
import { findSeriesTable, readSeriesTable, type SeriesTable } from "./series-table";
import { selectSeriesPoints, selectSeriesSize } from "./sql";

/** Chunks are merged this many characters at a time, so that a series of any size fits in memory. */
const CHARACTERS_A_MERGE = 16_000_000;

type Request = RowsChoice & { id: string; block?: string };

export async function listAllRows(
  ctx: Context,
  { limit, cursor, ...request }: Request & { limit: number; cursor?: string },
): Promise<AllRows> {
  const [offset] = seqCursor.read(cursor) ?? [0];
  const { query, bytes, load } = await prepare(ctx, request);
  const ask = (seen?: string): Promise<Omit<AllRows, "by_day" | "next_cursor"> | null> =>
    runTask(ctx, { pool: "reading", bytes }, "pageOfSeenRows", { ...query, offset, limit, seen });

  const page = (await ask()) ??
    (await ask(await load())) ?? { columns: [], rows: [], total: 0, truncated: false };
  const next = offset + page.rows.length;
  return { ...page, by_day: query.by_day, next_cursor: next < page.total ? seqCursor.write(next) : null };
}

export async function exportAllRows(
  ctx: Context,
  { format, ...request }: Request & { format: "csv" | "xlsx" },
): Promise<{ filename: string; content_type: string; base64: string }> {
  const { query, field, load } = await prepare(ctx, request);
  const input = { ...query, format, seen: await load() };
  const base64 = await runTask(ctx, { pool: "exporting", bytes: Infinity }, "exportSeenRows", input);
  const filename = `${fileName(`All ${field.replace(/^=/, "")}`)}.${format}`;
  return { filename, content_type: CONTENT_TYPES[format], base64: base64 ?? "" };
}

interface Prepared {
  query: SeenRowsQuery;
  field: string;
  /** The size of the series' payloads. */
  bytes: number;
  load(): Promise<string>;
}

async function prepare(ctx: Context, { id, block, ...choice }: Request): Promise<Prepared> {
  const table = await findSeriesTable(ctx, id, block);
  const { count, seqs, bytes } = await selectSeriesSize(ctx.db.sql, id);
  const [latest] = await selectSeriesPoints(ctx.db.sql, { series_id: id, limit: 1 });
  const period = latest?.period_end ?? latest?.period_start;
  const version = JSON.stringify(["rows", id, table?.field, table?.key, table?.settings, count, seqs]);
  await ctx.reserveMemory?.(Math.min(bytes, CHARACTERS_A_MERGE));
  return {
    query: {
      ...choice,
      version,
      field: table?.field ?? "",
      settings: table?.settings ?? [],
      by_day: Boolean(period && !period.includes("T")),
    },
    field: table?.field ?? "rows",
    bytes,
    load: () => loadSeenRows(ctx, table, bytes),
  };
}

async function loadSeenRows(ctx: Context, table: SeriesTable | null, bytes: number): Promise<string> {
  let seen: string | null = null;
  let reports: ReportChunks[] = [];
  let characters = 0;
  let isLatest = true;
  const merge = (): Promise<string> =>
    runTask(ctx, { pool: "indexing", bytes }, "mergeSeenRows", { seen, reports, key: table?.key ?? [] });

  for await (const { point, chunks } of table ? readSeriesTable(ctx, table, {}) : []) {
    reports.push({ at: +point.at, isLatest, chunks });
    isLatest = false;
    characters += chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    if (characters >= CHARACTERS_A_MERGE) [seen, reports, characters] = [await merge(), [], 0];
  }
  return merge();
}
