import { hashOfName } from "@/core/rows/chunks";
import { identityOf } from "@/core/rows/names";
import type { NamedRow } from "@/core/rows/row-history";
import type { Context } from "@/server/services/context";
import { runTask } from "@/server/services/workload/run";
import { readSeriesTable, type Range, type SeriesTable } from "./series-table";
import type { IndexablePoint } from "./sql";

/** The row of this name and its namesakes in each report of a series, newest first. */
export async function* readNamesakes(
  ctx: Context,
  table: SeriesTable,
  name: string,
  range: Range,
): AsyncGenerator<{ point: IndexablePoint; rows: NamedRow[] }> {
  const later = new Map<string, NamedRow>();
  for await (const { point, chunks } of readSeriesTable(ctx, table, { ...range, hash: hashOfName(name) })) {
    const [content] = chunks;
    const rows = content
      ? await runTask(ctx, { pool: "reading", bytes: content.length }, "findRowsInChunk", {
          content,
          name,
          key: table.key,
          later,
        })
      : [];
    for (const row of rows) if (!later.has(identityOf(row.name))) later.set(identityOf(row.name), row);
    yield { point, rows };
  }
}
