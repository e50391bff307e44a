import type { Json } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { Fact, JsonNode, Row, Tile, TimelineEvent } from "@/core/view/blocks";
import { childrenOf, sizeOf, valueAt, type JsonPath } from "@/core/view/json-nodes";
import { markdownParts } from "@/core/view/markdown-parts";
import { matcher, searchableText } from "@/core/view/row-filter";
import { sortRows, type SortOrder } from "@/core/view/row-order";
import type { WholeBlock } from "@/core/view/view";
import { remember } from "./cache";
import { findBlock, type OpenReport } from "./open";

export interface RowsQuery {
  block?: string;
  offset: number;
  limit: number;
  sort?: number;
  order?: SortOrder;
  search?: string;
  path?: JsonPath;
}

type Entry = Row | TimelineEvent | Tile | Fact | string;

export interface Rows {
  rows: (Entry | JsonNode)[];
  total: number;
  indexes?: number[];
}

/** One page of a block. Its sort order and the outcome of its filter are kept for the next page. */
export function pageOfRows(report: OpenReport, query: RowsQuery): Rows {
  const { blocks } = report.view;
  const fallback = blocks.find(({ kind }) => kind === "table") ?? blocks[0];
  const block = findBlock(report, query.block ?? fallback?.id ?? "");
  if (block.kind === "chart")
    throw badRequest("block is a chart. Its rows are in the table that follows it.");
  if (query.sort !== undefined && block.kind !== "table")
    throw badRequest(`sort applies to tables, and this block is ${block.kind}. Leave it out.`);
  if (block.kind === "json") return pageOfChildren(block.value, query);

  const key = `${report.head.id} ${block.id}`;
  const entries = entriesOf(block, key);
  const order = filtered(sorted(block, key, query), entries, key, query);
  const total = order?.length ?? entries.length;
  const indexes = Array.from(
    { length: Math.max(0, Math.min(query.limit, total - query.offset)) },
    (_, at) => order?.[query.offset + at] ?? query.offset + at,
  );
  return { rows: indexes.map((index) => entries[index] as Entry), total, indexes };
}

function pageOfChildren(root: Json, { path = [], offset, limit }: RowsQuery): Rows {
  const value = valueAt(root, path);
  if (value === undefined)
    throw new Refusal("NOT_FOUND", `path ${quote(JSON.stringify(path))} leads to nothing in this block.`);
  return { rows: childrenOf(value, offset, limit), total: sizeOf(value) };
}

function entriesOf(block: Exclude<WholeBlock, { kind: "chart" | "json" }>, key: string): Entry[] {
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
        `${key} parts`,
        () => markdownParts(block.text),
        () => block.text.length * 2,
      );
  }
}

const bytesOfOrder = (order: Uint32Array): number => order.byteLength;

/** Null for the order as sent. */
function sorted(block: WholeBlock, key: string, { sort, order = "asc" }: RowsQuery): Uint32Array | null {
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

function filtered(
  order: Uint32Array | null,
  entries: Entry[],
  key: string,
  query: RowsQuery,
): Uint32Array | null {
  const { search = "" } = query;
  if (search.trim() === "") return order;
  const filter = (): Uint32Array => {
    const texts = remember(
      `${key} texts`,
      () =>
        entries.map((entry) =>
          searchableText(typeof entry === "string" ? [entry] : (Object.values(entry) as Json[])),
        ),
      (all) => all.reduce((bytes, text) => bytes + 40 + text.length * 2, 0),
    );
    const matches = matcher(search);
    return (order ?? Uint32Array.from(entries.keys())).filter((index) => matches(texts[index] ?? ""));
  };
  return remember(
    `${key} search ${query.sort} ${query.order} ${search}`,
    filter,
    (found) => bytesOfOrder(found) + search.length * 2,
  );
}
