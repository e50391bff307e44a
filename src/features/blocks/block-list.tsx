"use client";

import type { ReactNode } from "react";
import type { Block } from "@/core/view/blocks";
import { ErrorBoundary } from "@/ui/error-boundary";
import { Notice } from "@/ui/notice";
import { BlockSection } from "./block-section";
import { ChartBlock } from "./chart/chart-block";
import { JsonBlock } from "./json/json-block";
import { KpiBlock } from "./kpi-block";
import { MarkdownBlock } from "./markdown/markdown-block";
import { type BlockScope, BlockScopeContext } from "./scope";
import { BlockListContext } from "./table/row-blocks";
import { TableBlock } from "./table/table-block";
import { TimelineBlock } from "./timeline/timeline-block";
import { FieldList } from "./values/field-list";
import { FieldValue } from "./values/field-value";

const failed = <Notice tone="warning">This part could not be drawn. Its content is in the raw JSON.</Notice>;

export function BlockList({ blocks, ...scope }: BlockScope & { blocks: Block[] }): ReactNode {
  return (
    <BlockScopeContext value={scope}>
      <BlockListContext value={BlockList}>
        <div className="@container space-y-8">
          {blocks.map((block, index) => (
            <ErrorBoundary key={`${block.kind}:${block.id}`} fallback={failed}>
              <AnyBlock block={block} before={blocks[index - 1]} isLast={index === blocks.length - 1} />
            </ErrorBoundary>
          ))}
        </div>
      </BlockListContext>
    </BlockScopeContext>
  );
}

interface AnyBlockProps {
  block: Block;
  before: Block | undefined;
  isLast: boolean;
}

function AnyBlock({ block, before, isLast }: AnyBlockProps): ReactNode {
  switch (block.kind) {
    case "kpi":
      return (
        <>
          {/* With no title of their own, tiles would seem to belong under the one above. */}
          {!block.title && before?.title && <hr />}
          <KpiBlock block={block} />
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
      return <TableBlock block={block} offersChart={before?.kind !== "chart"} />;
    case "chart":
      return <ChartBlock block={block} />;
    case "timeline":
      return <TimelineBlock block={block} />;
    case "markdown":
      return <MarkdownBlock block={block} isLast={isLast} />;
    case "json":
      return <JsonBlock block={block} />;
    case "facts":
      return (
        <BlockSection title={block.title}>
          <FieldList
            fields={block.items.map(({ label, value, time }) => ({
              label,
              content: <FieldValue value={value} time={time} />,
            }))}
          />
        </BlockSection>
      );
  }
}
