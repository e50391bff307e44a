import { type ComponentType, createContext, type ReactNode, use } from "react";
import type { Block } from "@/core/view/blocks";
import { cellPrefix } from "@/core/view/nested-cells";
import { trpc } from "@/features/api/trpc";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { type BlockScope, useBlockScope } from "@/features/blocks/scope";
import { PendingState } from "@/ui/states";

/** `BlockList` hands itself down, since a table inside it cannot import it. */
export const BlockListContext = createContext<ComponentType<BlockScope & { blocks: Block[] }>>(() => null);

interface RowBlocksProps {
  /** The table's id. */
  block: string;
  /** The row's position as sent. */
  index: number;
  /** The columns whose cells to show, in order. */
  columns: number[];
}

/** What a row's cells hold, laid out like a report. */
export function RowBlocks({ block, index, columns }: RowBlocksProps): ReactNode {
  const { annotations, ...scope } = useBlockScope();
  const BlockList = use(BlockListContext);
  const view = trpc.views.get.useQuery({ id: scope.reportId, block, index }, IMMUTABLE);
  if (!view.data) return <PendingState query={view} rowClassName="h-6" />;
  const blocks = columns.flatMap((column) =>
    view.data.blocks.filter(({ id }) => id.startsWith(cellPrefix(block, index, column))),
  );
  // eslint-disable-next-line react-hooks/static-components -- the context always holds the same component.
  return <BlockList {...scope} blocks={blocks} />;
}
