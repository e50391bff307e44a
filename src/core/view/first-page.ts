import { columnTotals } from "@/core/totals/column-totals";
import type { Block } from "./blocks";
import { columnRoles } from "./column-roles";
import { childrenOf, nodeOf } from "./json-nodes";
import { fitting } from "./json-size";
import { markdownParts } from "./markdown-parts";
import { PAGE_SIZE } from "./page-size";
import { plotOf, thin } from "./plot";
import type { WholeBlock } from "./view";

/** Characters of rows, events or nodes in a first view. Where they are huge, it holds fewer than a page. */
const BUDGET = 400_000;
/** Points that a report's long lines share. Each keeps `FEWEST_POINTS`, however many there are. */
const POINTS = 3000;
const FEWEST_POINTS = 60;

export function firstPages(blocks: WholeBlock[]): Block[] {
  const paged = blocks.filter(({ kind }) => kind === "table" || kind === "timeline" || kind === "json");
  return sharingPoints(blocks.map((block) => firstPage(block, BUDGET / paged.length)));
}

function sharingPoints(blocks: Block[]): Block[] {
  const long = blocks.filter((block) => "plot" in block && (block.plot?.points.length ?? 0) > FEWEST_POINTS);
  const most = Math.max(FEWEST_POINTS, POINTS / long.length);
  return blocks.map((block) =>
    "plot" in block && block.plot && block.plot.points.length > most
      ? { ...block, plot: { ...block.plot, points: thin(block.plot.points, most), thinned: true } }
      : block,
  );
}

export function firstPage(block: WholeBlock, budget = BUDGET): Block {
  const { id, title } = block;
  switch (block.kind) {
    case "table": {
      const { kind, columns, rows } = block;
      const plot = rows.length > 1 ? plotOf(block) : null;
      return {
        id,
        title,
        kind,
        columns,
        column_roles: columnRoles(block),
        rows: fitting(rows.slice(0, PAGE_SIZE), budget),
        row_count: rows.length,
        totals: columnTotals(block),
        plot,
      };
    }
    case "timeline":
      return {
        ...block,
        events: fitting(block.events.slice(0, PAGE_SIZE), budget),
        event_count: block.events.length,
      };
    case "markdown": {
      const parts = markdownParts(block.text);
      return { ...block, text: parts[0] ?? "", part_count: parts.length };
    }
    case "json":
      return {
        id,
        title,
        kind: "json",
        root: nodeOf(null, block.value),
        children: fitting(childrenOf(block.value, 0, PAGE_SIZE), budget),
      };
    default:
      return block;
  }
}
