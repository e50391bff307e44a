import { lineCosts } from "@/core/text/markdown-cost";
import type { Block } from "@/core/view/blocks";
import { jsonSize } from "@/core/view/json-size";
import { PAGE_SIZE } from "@/core/view/page-size";

// The server draws a page on its main thread, so it draws only the start of a heavy report, and the browser goes on
// from there. Costs are in microseconds on a slow machine, as those of markdown are.

const BUDGET = 40_000;
const EACH = { block: 1000, column: 100, entry: 200, cell: 50, character: 1 };
/** A list of more than a page draws only the entries in sight. */
const IN_SIGHT = 26;

export interface FirstDrawing {
  /** How many blocks are drawn whole. */
  whole: number;
  /** How many lines, rows, events, tiles or facts of the next block are drawn. */
  entries: number;
}

export function firstDrawing(blocks: Block[]): FirstDrawing {
  let left = BUDGET;
  for (const [whole, block] of blocks.entries()) {
    left -= EACH.block + (block.kind === "table" ? EACH.column * block.columns.length : 0);
    const entries = left < 0 ? 0 : entryCosts(block).findIndex((cost) => (left -= cost) < 0);
    if (entries >= 0) return { whole, entries };
  }
  return { whole: blocks.length, entries: 0 };
}

function entryCosts(block: Block): number[] {
  switch (block.kind) {
    case "markdown":
      return lineCosts(block.text) ?? [EACH.character * block.text.length];
    case "table":
      return drawnOf(block.rows, block.row_count).map((row) => costOf(row) + EACH.cell * row.length);
    case "timeline":
      return drawnOf(block.events, block.event_count).map(costOf);
    case "kpi":
      return block.tiles.map(costOf);
    case "facts":
      return block.items.map(costOf);
    case "json":
      return [block.children.reduce((sum, node) => sum + costOf(node), 0)];
    case "chart":
      // Only the browser draws it.
      return [];
  }
}

const costOf = (entry: unknown): number => EACH.entry + EACH.character * jsonSize(entry, BUDGET);

function drawnOf<Entry>(entries: Entry[], total: number): Entry[] {
  return total > PAGE_SIZE ? entries.slice(0, IN_SIGHT) : entries;
}
