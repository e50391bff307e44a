import type { Json } from "@/core/json/value";
import { isScalar } from "@/core/values/text";
import { buildView } from "./build";
import { isEmptyValue } from "./shapes/grid";
import type { WholeBlock, WholeBlockOf } from "./view";

const LONGEST_FIELD = 200;
const SHORT_LIST = 20;

/** Whether a cell holds too much for one line, and so is laid out as blocks when its row is opened. */
export function holdsBlocks(cell: Json): boolean {
  if (typeof cell === "string") return cell.length > LONGEST_FIELD || cell.trim().includes("\n");
  if (isScalar(cell) || isEmptyValue(cell)) return false;
  return (
    !Array.isArray(cell) ||
    cell.length > SHORT_LIST ||
    cell.some((item) => !isScalar(item) || holdsBlocks(item))
  );
}

/** What the ids of a cell's blocks start with. No other id has a bracket. */
export function cellPrefix(table: string, row: number, column: number): string {
  return `${table}[${row},${column}]`;
}

/** One cell, laid out as a report's payload would be. */
export function cellBlocks(
  { id, columns, rows }: WholeBlockOf<"table">,
  row: number,
  column: number,
): WholeBlock[] {
  const [cell = null, label = ""] = [rows[row]?.[column], columns[column]?.label];
  if (!holdsBlocks(cell)) return [];
  const { blocks } = buildView({ report_type: "", display_hint: null, payload: { [label]: cell } });
  return blocks.map((block) => ({
    ...block,
    id: cellPrefix(id, row, column) + block.id,
    title: block.title ?? label,
  }));
}

/** The block with this id, among `blocks` or inside their cells at any depth. */
export function blockById(blocks: WholeBlock[], id: string): WholeBlock | undefined {
  let within = blocks;
  for (const { 1: row, 2: column, index } of id.matchAll(/\[(\d+),(\d+)\]/g)) {
    const table = within.find((block) => block.id === id.slice(0, index));
    if (table?.kind !== "table") return undefined;
    within = cellBlocks(table, Number(row), Number(column));
  }
  return within.find((block) => block.id === id);
}
