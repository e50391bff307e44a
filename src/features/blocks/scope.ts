import { createContext, type ReactNode, use } from "react";
import type { Json } from "@/core/json/value";
import type { BlockOf, Tile } from "@/core/view/blocks";

export interface EarlierCell {
  column: number;
  before: Json;
}

/** What other features add to a report's blocks. */
export interface Annotations {
  /** Shown under a tile's value. */
  tile?: (block: BlockOf<"kpi">, tile: Tile) => ReactNode;
  /** Shown at the start of a row, on one line. `index` is the row's position as sent, whatever the sort. */
  row?: (block: BlockOf<"table">, index: number) => ReactNode;
  /** What a row's changed cells held before. */
  earlierCells?: (block: BlockOf<"table">, index: number) => EarlierCell[] | undefined;
  /** Shown in a row's dialog, after its fields. */
  rowPast?: (block: BlockOf<"table">, index: number) => ReactNode;
  /** Shown before the total of the column at this index. */
  total?: (block: BlockOf<"table">, column: number) => ReactNode;
  /** Shown beside a table's filter. */
  tableControls?: (block: BlockOf<"table">) => ReactNode;
  /** Shown after an event's label. */
  event?: (block: BlockOf<"timeline">, index: number) => ReactNode;
}

/** What every block needs to know of the report around it. */
export interface BlockScope {
  reportId: string;
  /** While true, blocks lay out for paper: no scrolling, and as much content as is sensible to print. */
  printing: boolean;
  /** Loads long blocks ahead of need, because the browser's own Print cannot wait for them. */
  preloads?: boolean;
  annotations?: Annotations;
}

export const BlockScopeContext = createContext<BlockScope | null>(null);

export function useBlockScope(): BlockScope {
  const scope = use(BlockScopeContext);
  if (!scope) throw new Error("A block must be rendered inside BlockScopeContext.");
  return scope;
}
