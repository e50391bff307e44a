import { buildView } from "./build";
import { cellPrefix, holdsBlocks } from "./nested-cells";
import type { WholeBlock, WholeBlockOf } from "./view";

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
