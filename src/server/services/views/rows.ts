import type { Json } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { withoutCopies } from "@/core/text/definitions";
import { columnTotals } from "@/core/totals/column-totals";
import type { ColumnTotal, Fact, JsonNode, Row, Tile, TimelineEvent } from "@/core/view/blocks";
import { childrenOf, sizeOf, valueAt, type JsonPath } from "@/core/view/json-nodes";
import { jsonSize } from "@/core/view/json-size";
import { markdownParts } from "@/core/view/markdown-parts";
import { matcher, textOfEvent, textOfRow, textOfValues } from "@/core/view/row-filter";
import { sortRows, type SortOrder } from "@/core/view/row-order";
import type { WholeBlock } from "@/core/view/view";
import { remember } from "./cache";
import { findBlock, type OpenReport } from "./open";

/** Which of a block's entries to give, and in what order. */
export interface Selection {
  sort?: number;
  order?: SortOrder;
  search?: string;
  timezone?: string;
}

export interface RowsQuery extends Selection {
  block?: string;
  offset: number;
  limit: number;
  path?: JsonPath;
}

type ListBlock = Exclude<WholeBlock, { kind: "chart" | "json" }>;
type Entry = Row | TimelineEvent | Tile | Fact | string;

export interface Rows {
  rows: (Entry | JsonNode)[];
  total: number;
  indexes?: number[];
  totals?: ColumnTotal[];
}

/** Events repeat the names of their fields, so a page of them can be many times its payload. */
const MOST_EVENT_CHARACTERS = 16 * 1024 * 1024;

/** One page of a block. Its sort order and the outcome of its filter are kept for the next page. */
export function pageOfRows(report: OpenReport, query: RowsQuery): Rows {
  const { blocks } = report.view;
  const fallback = blocks.find(({ kind }) => kind === "table") ?? blocks[0];
  const block = findBlock(report, query.block ?? fallback?.id ?? "");
  if (block.kind === "chart")
    throw badRequest("block is a chart. Its rows are in the table that follows it.");
  if (block.kind === "json") {
    assertSortable(block, query);
    return pageOfChildren(block.value, query);
  }

  const entries = entriesOf(report, block);
  const order = selectedIndexes(report, block, query);
  const total = order?.length ?? entries.length;
  const indexes = Array.from(
    { length: Math.max(0, Math.min(query.limit, total - query.offset)) },
    (_, at) => order?.[query.offset + at] ?? query.offset + at,
  );
  const totals =
    block.kind === "table"
      ? remember(
          `${cacheKey(report, block)} totals ${query.timezone} ${query.search ?? ""}`,
          () => columnTotals(block, order ?? undefined),
          (found) => 100 * (found.length + 1) + 2 * (query.search?.length ?? 0),
        )
      : undefined;
  const rows = indexes.map((index) => entries[index] as Entry);
  // A shorter page would make a reader who counts by `limit` skip events.
  if (
    block.kind === "timeline" &&
    rows.length > 1 &&
    jsonSize(rows, MOST_EVENT_CHARACTERS) > MOST_EVENT_CHARACTERS
  )
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      "These events come to more than 16 MiB. Ask for fewer, with limit.",
    );
  return { rows, total, indexes, totals };
}

function pageOfChildren(root: Json, { path = [], offset, limit }: RowsQuery): Rows {
  const value = valueAt(root, path);
  if (value === undefined)
    throw new Refusal("NOT_FOUND", `path ${quote(JSON.stringify(path))} leads to nothing in this block.`);
  return { rows: childrenOf(value, offset, limit), total: sizeOf(value) };
}

/** The kind is part of it because an export may read a timeline's rows as a table, under the same id. */
const cacheKey = (report: OpenReport, { kind, id }: WholeBlock): string => `${report.cacheKey} ${kind} ${id}`;

function entriesOf(report: OpenReport, block: ListBlock): Entry[] {
  switch (block.kind) {
    case "table":
      return block.rows;
    case "timeline":
      return block.events;
    case "kpi":
      return block.tiles;
    case "facts":
      return block.items;
    case "markdown":
      return remember(
        `${cacheKey(report, block)} parts`,
        () => markdownParts(block.text),
        () => block.text.length * 2,
      );
  }
}

const bytesOfOrder = (order: Uint32Array): number => order.byteLength;

/** Null for the order as sent. */
function sorted(block: WholeBlock, key: string, { sort, order = "asc" }: Selection): Uint32Array | null {
  if (sort === undefined || block.kind !== "table") return null;
  const column = block.columns[sort];
  if (!column)
    throw badRequest(
      `sort is ${sort}, and this table has ${block.columns.length} columns. Count them from 0.`,
    );
  return remember(
    `${key} sort ${sort} ${order}`,
    () => Uint32Array.from(sortRows(block.rows, sort, column, order)),
    bytesOfOrder,
  );
}

function assertSortable({ kind }: WholeBlock, { sort }: Selection): void {
  if (sort !== undefined && kind !== "table")
    throw badRequest(`sort applies to tables, and this block is ${kind}. Leave it out.`);
}

/** The positions of the entries that pass the filter, in sorted order. Null for all of them, as sent. */
export function selectedIndexes(
  report: OpenReport,
  block: ListBlock,
  selection: Selection,
): Uint32Array | null {
  const { sort, order, search = "", timezone } = selection;
  const key = cacheKey(report, block);
  assertSortable(block, selection);
  const inOrder = sorted(block, key, selection);
  if (search.trim() === "") return inOrder;
  const filter = (): Uint32Array => {
    const texts = searchableTexts(report, block, timezone);
    const matches = matcher(search);
    return (inOrder ?? Uint32Array.from(texts.keys())).filter((index) => matches(texts[index] ?? ""));
  };
  return remember(
    `${key} search ${sort} ${order} ${timezone} ${search}`,
    filter,
    (found) => bytesOfOrder(found) + search.length * 2,
  );
}

/** What a filter looks through, for each entry. */
export function searchableTexts(report: OpenReport, block: ListBlock, timezone?: string): string[] {
  function read(): string[] {
    if (block.kind === "table") return block.rows.map((row) => textOfRow(block.columns, row, timezone));
    if (block.kind === "timeline") return block.events.map((event) => textOfEvent(event, timezone));
    return entriesOf(report, block).map((entry) =>
      textOfValues(
        typeof entry === "string" ? [withoutCopies(entry)] : (Object.values(entry) as Json[]),
        timezone,
      ),
    );
  }
  return remember(`${cacheKey(report, block)} texts ${timezone}`, read, (all) =>
    all.reduce((bytes, text) => bytes + 40 + text.length * 2, 0),
  );
}
