import { csvOf } from "@/core/export/csv";
import type { Sheet } from "@/core/export/sheet";
import { badRequest, quote } from "@/core/refusal";
import { addSeenRows, noSeenRows, type ReportChunks, type SeenRows } from "@/core/rows/all-rows";
import { cellsByKey } from "@/core/rows/column-union";
import type { AllRows } from "@/core/rows/schemas";
import { findColumns, type RowKey } from "@/core/rows/table";
import { applyToColumns } from "@/core/settings/apply";
import type { Settings } from "@/core/settings/settings";
import type { Column } from "@/core/view/blocks";
import { jsonSize } from "@/core/view/json-size";
import { matcher, textOfRow } from "@/core/view/row-filter";
import { sortRows, type SortOrder } from "@/core/view/row-order";
import { bytesOnceParsed, makeRoomFor, recall, remember } from "@/server/services/views/cache";
import { workbookOf } from "@/server/services/views/workbook";

// The part of listing all rows whose cost grows with the series. It runs in a worker unless the series is small.

const CHARACTERS_A_PAGE = 1_000_000;

/** Adds older reports to the rows seen so far. Those travel as JSON text, which is cheap to hand between threads. */
export function mergeSeenRows(input: { seen: string | null; reports: ReportChunks[]; key: RowKey }): string {
  makeRoomFor(input.seen ?? "");
  const seen = input.seen === null ? noSeenRows() : (JSON.parse(input.seen) as SeenRows);
  addSeenRows(seen, input.reports, input.key);
  return JSON.stringify(seen);
}

export interface RowsChoice {
  search?: string;
  timezone?: string;
  sort?: string;
  order?: SortOrder;
}

/** `seen` is sent only after a first try without it finds that `version` is not in memory. */
export interface SeenRowsQuery extends RowsChoice {
  version: string;
  seen?: string;
  field: string;
  settings: Settings;
  by_day: boolean;
}

export function pageOfSeenRows(
  query: SeenRowsQuery & { offset: number; limit: number },
): Pick<AllRows, "columns" | "rows" | "total" | "truncated"> | null {
  const seen = open(query);
  if (!seen) return null;
  const chosen = choose(seen, query);
  let characters = 0;
  const rows = chosen
    .slice(query.offset, query.offset + query.limit)
    .flatMap((index) => seen.rows.slice(index, index + 1))
    .filter(
      ([, cells], at) => (characters += jsonSize(cells, CHARACTERS_A_PAGE)) <= CHARACTERS_A_PAGE || at === 0,
    )
    .map(([row, cells, first, last, present]) => ({
      row,
      cells: cellsByKey(seen.columns, cells),
      first_seen: new Date(first).toISOString(),
      last_seen: new Date(last).toISOString(),
      present,
    }));
  return { columns: seen.columns, rows, total: chosen.length, truncated: seen.truncated };
}

/** The file's bytes in base 64. */
export async function exportSeenRows(
  query: SeenRowsQuery & { format: "csv" | "xlsx" },
): Promise<string | null> {
  const seen = open(query);
  if (!seen) return null;
  const timeOf = (ms: number): string => new Date(ms).toISOString().slice(0, query.by_day ? 10 : undefined);
  const added = (label: string, type: Column["type"]): Column => ({ key: label, label, type, unit: null });
  const sheet: Sheet = {
    columns: [
      ...seen.columns,
      added("First seen", "date"),
      added("Last seen", "date"),
      added("In latest report", "boolean"),
    ],
    rows: choose(seen, query)
      .flatMap((index) => seen.rows.slice(index, index + 1))
      .map(([, cells, first, last, present]) => [
        ...seen.columns.map((_, at) => cells[at] ?? null),
        timeOf(first),
        timeOf(last),
        present,
      ]),
  };
  return Buffer.from(query.format === "csv" ? csvOf(sheet) : await workbookOf(sheet)).toString("base64");
}

function open({ version, seen, field, settings }: SeenRowsQuery): SeenRows | undefined {
  if (seen === undefined) return recall<SeenRows>(version);
  makeRoomFor(seen);
  return remember(
    version,
    () => {
      const parsed = JSON.parse(seen) as SeenRows;
      return { ...parsed, columns: applyToColumns(settings, parsed.columns, field) };
    },
    () => bytesOnceParsed(seen),
  );
}

/** The indexes of the rows that match, in order. They are kept for the next page. */
function choose(
  seen: SeenRows,
  { version, search = "", timezone, sort, order = "asc" }: SeenRowsQuery,
): number[] {
  const matches = matcher(search);
  const matching = (index: number): boolean => {
    const [, cells = []] = seen.rows[index] ?? [];
    return search.trim() === "" || matches(textOfRow(seen.columns, cells, timezone));
  };
  const bytesOf = (indexes: number[]): number => indexes.length * 8 + search.length * 2;
  const sorting = JSON.stringify([version, sort, order]);
  const ordered = remember(sorting, () => sorted(seen, sort, order), bytesOf);
  return remember(`${sorting} ${timezone} ${search}`, () => ordered.filter(matching), bytesOf);
}

/** Where `row`, `first_seen`, `last_seen` and `present` are in a seen row. */
const OWN_FIELDS = new Map([
  ["row", 0],
  ["first_seen", 2],
  ["last_seen", 3],
  ["present", 4],
]);

function sorted({ columns, rows }: SeenRows, sort: string | undefined, order: SortOrder): number[] {
  const plain: Column = { key: "name", label: "", type: "text", unit: null };
  if (sort === undefined) {
    const byTime = (a: number, b: number, at: 2 | 3): number => (rows[b]?.[at] ?? 0) - (rows[a]?.[at] ?? 0);
    return sortRows(rows, 0, plain, "asc").sort((a, b) => byTime(a, b, 3) || byTime(a, b, 2));
  }
  const own = OWN_FIELDS.get(sort);
  if (own !== undefined) return sortRows(rows, own, plain, order);

  // A column that is itself called `last_seen` is reached as `cells.last_seen`.
  const names = [sort, sort.replace(/^cells\./, "")];
  const exact = columns.findIndex(({ key }) => names.includes(key));
  const at = exact >= 0 ? exact : (findColumns(columns, [sort])?.[0] ?? -1);
  const column = columns[at];
  if (column)
    return sortRows(
      rows.map(([, cells]) => cells),
      at,
      column,
      order,
    );
  if (rows.length === 0) return [];
  const choices = [...OWN_FIELDS.keys(), ...columns.slice(0, 20).map(({ key }) => key)].map((key) =>
    quote(key),
  );
  throw badRequest(`sort ${quote(sort)} is not a column. Use one of ${choices.join(", ")}.`);
}
