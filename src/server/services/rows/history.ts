import type { Metric } from "@/core/fields/metric";
import { ColumnUnion } from "@/core/rows/column-union";
import { identityOf } from "@/core/rows/names";
import { entryOf, inUnion, numbersOf, type FoundRow } from "@/core/rows/row-history";
import type { RowEntry, RowHistory } from "@/core/rows/schemas";
import { applyToColumns, applyToNumbers } from "@/core/settings/apply";
import type { Reading } from "@/core/trends/summary";
import type { Column } from "@/core/view/blocks";
import { jsonSize } from "@/core/view/json-size";
import type { Context } from "@/server/services/context";
import { cursorFormat, seqPart, timePart } from "@/server/services/cursor";
import { readNamesakes } from "./namesakes";
import { findSeriesTable, liesBefore, type Range, type SeriesTable } from "./series-table";
import type { IndexablePoint } from "./sql";

/** A page of history ends early once its cells pass this length. */
const CHARACTERS_A_PAGE = 1_000_000;

/** The last part is 1 once the row has had namesakes, and else 0. */
const positionCursor = cursorFormat(timePart, seqPart, seqPart);

interface Sighting {
  point: IndexablePoint;
  /** Null where the report lacks the row. */
  row: FoundRow | null;
  hasNamesakes: boolean;
}

export async function getRowHistory(
  ctx: Context,
  request: { id: string; row: string; block?: string; limit: number; cursor?: string },
): Promise<RowHistory> {
  const last = positionCursor.read(request.cursor);
  const before = last && { at: last[0], report_seq: last[1] };
  const table = await findSeriesTable(ctx, request.id, request.block);
  const union = new ColumnUnion();
  const entries: RowEntry[] = [];
  let metNamesakes = last?.[2] === 1;
  let characters = 0;
  let cursor: string | null = null;

  if (!table) return { columns: [], entries, next_cursor: null };
  const columns = (): Column[] => applyToColumns(table.settings, union.columns, table.field);
  // Namesakes take their names from the newest report, so only a row with none can be read from the cursor on.
  const sightings = readRow(ctx, table, request.row, union, metNamesakes ? {} : { before });
  for await (const [{ point, row, hasNamesakes }, earlier] of withPrevious(sightings)) {
    if (before && !liesBefore(point, before)) continue;
    metNamesakes ||= hasNamesakes;
    const entry = entryOf(earlier?.row ?? null, row);
    if (!entry) continue;
    if (entries.length === request.limit || characters > CHARACTERS_A_PAGE)
      return { columns: columns(), entries, next_cursor: cursor };

    const { id: report_id, at, report_seq, period_start, period_end } = point;
    entries.push({ report_id, at: at.toISOString(), period_start, period_end, ...entry });
    characters += jsonSize([entry.cells, entry.before ?? null], CHARACTERS_A_PAGE);
    cursor = positionCursor.write(at, report_seq, Number(metNamesakes));
  }
  return { columns: columns(), entries, next_cursor: null };
}

/** A row's numbers in each report of its series, newest first, as a trend takes them. A report without the row has none. */
export async function* readRowNumbers(
  ctx: Context,
  table: SeriesTable,
  name: string,
  since?: Date,
): AsyncGenerator<Reading> {
  for await (const { point, row } of readRow(ctx, table, name, new ColumnUnion(), { since })) {
    const metrics: Metric[] = row ? applyToNumbers(table.settings, numbersOf(row), table.field) : [];
    yield { report_seq: point.report_seq, at: point.at, period: point.period, metrics };
  }
}

async function* readRow(
  ctx: Context,
  table: SeriesTable,
  name: string,
  union: ColumnUnion,
  range: Range,
): AsyncGenerator<Sighting> {
  for await (const { point, rows } of readNamesakes(ctx, table, name, range)) {
    const row = rows.find((each) => identityOf(each.name) === identityOf(name));
    yield { point, row: row ? inUnion(union, row) : null, hasNamesakes: rows.some((each) => each !== row) };
  }
}

/** Each sighting with the one that lies before it in the series, which comes after it here. */
async function* withPrevious(
  sightings: AsyncIterable<Sighting>,
): AsyncGenerator<[Sighting, Sighting | null]> {
  let later: Sighting | undefined;
  for await (const sighting of sightings) {
    if (later) yield [later, sighting];
    later = sighting;
  }
  if (later) yield [later, null];
}
