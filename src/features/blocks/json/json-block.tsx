import type { ReactNode } from "react";
import type { BlockOf } from "@/core/view/blocks";
import { BlockSection } from "@/features/blocks/block-section";
import { JsonTree } from "./json-tree";

export function JsonBlock({ block }: { block: BlockOf<"json"> }): ReactNode {
  return (
    <BlockSection title={block.title}>
      <div className="rounded-lg border bg-canvas p-2">
        <JsonTree block={block.id} node={block.root} value={block.root.value} sent={block.children} />
      </div>
    </BlockSection>
  );
}
