"use client";

import dynamic from "next/dynamic";
import { memo, type ReactNode, startTransition, useEffect, useState } from "react";
import { linesOf } from "@/core/text/markdown-cost";
import type { Block } from "@/core/view/blocks";
import { PAGE_SIZE } from "@/core/view/page-size";
import { ErrorBoundary } from "@/ui/error-boundary";
import { Notice } from "@/ui/notice";
import { LoadingState } from "@/ui/states";
import { BlockSection, HeadingAbove } from "./block-section";
import { ChartBlock } from "./chart/chart-block";
import { firstDrawing } from "./first-drawing";
import { JsonBlock } from "./json/json-block";
import { KpiBlock } from "./kpi-block";
import { type BlockScope, BlockScopeContext } from "./scope";
import { BlockListContext } from "./table/row-blocks";
import { TableBlock } from "./table/table-block";
import { TimelineBlock } from "./timeline/timeline-block";
import { FieldList } from "./values/field-list";
import { FieldValue } from "./values/field-value";
import { MarkupLimit, MOST_MARKUP } from "./values/markup-limit";

const MarkdownBlock = dynamic(async () => (await import("./markdown/markdown-block")).MarkdownBlock);

const failed = <Notice tone="warning">This part could not be drawn. Its content is in the raw JSON.</Notice>;

interface BlockListProps extends BlockScope {
  blocks: Block[];
  /** The title that stands above them, which the first block need not repeat. */
  heading?: string;
}

export function BlockList({ blocks, heading, ...scope }: BlockListProps): ReactNode {
  return (
    <BlockScopeContext value={scope}>
      <BlockListContext value={BlockList}>
        <Blocks blocks={blocks} heading={heading} printing={scope.printing} />
      </BlockListContext>
    </BlockScopeContext>
  );
}

/** Draws what the first drawing has room for, and then one block at a time, so that the page answers in between. */
function Blocks({
  blocks,
  heading,
  printing,
}: Pick<BlockListProps, "blocks" | "heading" | "printing">): ReactNode {
  const [drawn, setDrawn] = useState(() => firstDrawing(blocks));
  const isDone = printing || drawn.whole >= blocks.length;
  useEffect(() => {
    if (!isDone) startTransition(() => setDrawn({ whole: drawn.whole + 1, entries: 0 }));
  }, [isDone, drawn]);

  const shown = isDone ? blocks : blocks.slice(0, drawn.whole + Math.sign(drawn.entries));
  return (
    <div className="@container space-y-8">
      {shown.map((block, index) => (
        <ErrorBoundary key={`${block.kind}:${block.id}`} fallback={failed}>
          <MarkupLimit value={Math.ceil(MOST_MARKUP / entriesDrawn(block))}>
            <HeadingAbove value={(index === 0 ? heading : blocks[index - 1]?.title) ?? null}>
              <AnyBlock
                block={block}
                before={blocks[index - 1]}
                isLast={index === blocks.length - 1}
                limit={isDone || index < drawn.whole ? undefined : drawn.entries}
              />
            </HeadingAbove>
          </MarkupLimit>
        </ErrorBoundary>
      ))}
      {!isDone && <LoadingState rowClassName="h-20" />}
    </div>
  );
}

/** About how many of its rows, events or values are drawn at once. */
function entriesDrawn(block: Block): number {
  const count =
    block.kind === "table"
      ? block.row_count
      : block.kind === "timeline"
        ? block.event_count
        : block.kind === "facts"
          ? block.items.length
          : PAGE_SIZE;
  return Math.max(1, Math.min(count, PAGE_SIZE));
}

interface AnyBlockProps {
  block: Block;
  before: Block | undefined;
  isLast: boolean;
  /** How many of its entries to draw, if not all. */
  limit: number | undefined;
}

const AnyBlock = memo(function AnyBlock({ block, before, isLast, limit }: AnyBlockProps): ReactNode {
  switch (block.kind) {
    case "kpi":
      return (
        <>
          {/* With no title of their own, tiles would seem to belong under the one above. */}
          {!block.title && before?.title && <hr />}
          <KpiBlock block={limit ? { ...block, tiles: block.tiles.slice(0, limit) } : block} />
        </>
      );
    case "table":
      if (block.columns.length === 0) {
        return (
          <BlockSection title={block.title}>
            <p className="text-sm text-faint">None</p>
          </BlockSection>
        );
      }
      // A chart is followed by its own table, which need not offer it again.
      return <TableBlock block={block} offersChart={before?.kind !== "chart"} limit={limit} />;
    case "chart":
      return <ChartBlock block={block} />;
    case "timeline":
      return <TimelineBlock block={block} limit={limit} />;
    case "markdown": {
      const start = limit && { ...block, text: linesOf(block.text).slice(0, limit).join(""), part_count: 1 };
      return <MarkdownBlock block={start || block} isLast={isLast} />;
    }
    case "json":
      return <JsonBlock block={block} />;
    case "facts":
      return (
        <BlockSection title={block.title}>
          <FieldList
            fields={block.items.slice(0, limit).map(({ label, value, time }) => ({
              label,
              content: <FieldValue value={value} time={time} />,
            }))}
          />
        </BlockSection>
      );
  }
});
