import { z } from "zod";
import type { Json } from "@/core/json/value";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { fieldOfBlock, tablesOf } from "@/core/rows/tables-of";
import { clip } from "@/core/values/text";
import { payloadPage, type PayloadPage } from "@/core/view/payload-page";
import type { RowSelection } from "@/core/view/row-selection";
import type { WholeBlockOf } from "@/core/view/view";
import type { OpenReport } from "./open";
import { selectedIndexes, type Selection } from "./rows";

export const selectedTableSchema = z.object({
  block: z.string(),
  row_count: z.number(),
  matching: z.number(),
  other_blocks: z.array(z.string()).optional(),
});

type RowsBlock = WholeBlockOf<"table" | "timeline">;

const NAMES_SHOWN = 10;

/** The rows that pass the filter, in order, as a list of records that is paged like a payload. Null past the end. */
export function pageOfSelection(
  report: OpenReport,
  { offset, budget, rows: selection }: { offset: number; budget: number; rows: RowSelection },
): (PayloadPage & { table: z.infer<typeof selectedTableSchema> }) | null {
  const { search, limit } = selection;
  const blocks = [...tablesOf(report.view), ...report.view.blocks.filter((each) => each.kind === "timeline")];
  const block = findRowsBlock(blocks, selection.block);

  const row_count = block.kind === "table" ? block.rows.length : block.events.length;
  const indexes = selectedIndexes(report, block, { search, ...sortingOf(block, selection) });
  const matching = indexes?.length ?? row_count;
  const recordAt = recordReader(block);
  const records = Array.from({ length: Math.min(matching, limit ?? matching) }, (_, at) =>
    recordAt(indexes?.[at] ?? at),
  );

  const others = blocks.filter(({ id }) => id !== block.id).slice(0, NAMES_SHOWN);
  const table = {
    block: clip(block.id, 60),
    row_count,
    matching,
    ...(others.length > 0 && { other_blocks: others.map(({ id }) => clip(id, 60)) }),
  };
  const page = payloadPage(records, offset, budget - 3 * JSON.stringify(table).length);
  return page && { table, ...page };
}

const listOf = (names: string[], most: number): string =>
  names
    .slice(0, most)
    .map((name) => quote(name))
    .join(", ");

function findRowsBlock(blocks: RowsBlock[], name?: string): RowsBlock {
  const [first] = blocks;
  if (!first)
    throw badRequest("This report has no table. Leave out block, search, sort, order and limit to read it.");
  if (name === undefined) return first;
  const block =
    blocks.find(({ id }) => id === name) ?? blocks.find(({ id }) => fieldOfBlock(id) === fieldOfBlock(name));
  if (block) return block;
  const ids = listOf(
    blocks.map(({ id }) => id),
    NAMES_SHOWN,
  );
  throw new Refusal("NOT_FOUND", `This report has no table ${quote(name)}. Use one of ${ids}.`);
}

const loosely = (name: string): string => name.toLowerCase().replace(/(?<=.)[\s_.-]+/g, "");

/** Models also write the order into the name: `-score`, `score desc`. */
function sortingOf(block: RowsBlock, { sort: name, order }: RowSelection): Selection {
  if (name === undefined) {
    if (order === "desc") throw badRequest("order needs sort. Name a column in sort.");
    return {};
  }
  if (block.kind === "timeline")
    throw badRequest(`${quote(block.id)} is a timeline, which is always newest first. Leave out sort.`);

  const { columns } = block;
  const bare = name.replace(/^-|[ :](?:asc|desc)$/i, "");
  const named = (wanted: string): number =>
    columns.findIndex(({ key, label }) => [key, label].map(loosely).includes(loosely(wanted)));
  const sort = [columns.findIndex(({ key }) => key === name), named(name)].find((at) => at >= 0);
  if (sort !== undefined) return { sort, order };
  if (named(bare) >= 0) return { sort: named(bare), order: /^-|desc$/i.test(name) ? "desc" : "asc" };

  const keys = listOf(
    columns.map(({ key }) => key),
    50,
  );
  throw badRequest(`sort ${quote(name)} is not a column of ${quote(block.id)}. Use one of ${keys}.`);
}

function recordReader(block: RowsBlock): (index: number) => Json {
  if (block.kind === "timeline") {
    return (index) => {
      const { ts = null, written, label = "", detail = null } = block.events[index] ?? {};
      return { ts: written ?? ts, label, ...(detail !== null && { detail }) };
    };
  }
  // Two columns may have one heading, and a record would keep only the last.
  const used = new Set<string>();
  const keys = block.columns.map(({ key }, at) =>
    used.size < used.add(key).size ? key : `${key} (${at + 1})`,
  );
  return (index) => Object.fromEntries(keys.map((key, at) => [key, block.rows[index]?.[at] ?? null]));
}
