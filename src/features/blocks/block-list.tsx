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
import { TableBlock } from "./table/table-block";
import { TimelineBlock } from "./timeline/timeline-block";
import { FieldList } from "./values/field-list";
import { Value } from "./values/value";

const failed = <Notice tone="warning">This part could not be drawn. Its content is in the raw JSON.</Notice>;

export function BlockList({ blocks, ...scope }: BlockScope & { blocks: Block[] }): ReactNode {
  return (
    <BlockScopeContext value={scope}>
      <div className="@container space-y-8">
        {blocks.map((block, index) => (
          <ErrorBoundary key={`${block.kind}:${block.id}`} fallback={failed}>
            <AnyBlock block={block} isLast={index === blocks.length - 1} />
          </ErrorBoundary>
        ))}
      </div>
    </BlockScopeContext>
  );
}

function AnyBlock({ block, isLast }: { block: Block; isLast: boolean }): ReactNode {
  switch (block.kind) {
    case "kpi":
      return <KpiBlock block={block} />;
    case "table":
      return <TableBlock block={block} />;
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
            fields={block.items.map(({ label, value }) => ({ label, content: <Value value={value} /> }))}
          />
        </BlockSection>
      );
  }
}
