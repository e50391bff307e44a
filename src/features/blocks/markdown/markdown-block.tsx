import { type ReactNode, useEffect, useRef, useState } from "react";
import type { BlockOf } from "@/core/view/blocks";
import { BlockSection } from "@/features/blocks/block-section";
import { PageFailure } from "@/features/blocks/paging/page-failure";
import { leading, usePages } from "@/features/blocks/paging/use-pages";
import { useBlockScope } from "@/features/blocks/scope";
import { Button } from "@/ui/button";
import { Markdown } from "./markdown";

const PRINTED_PARTS = 20;

export function MarkdownBlock({ block, isLast }: { block: BlockOf<"markdown">; isLast: boolean }): ReactNode {
  const { printing } = useBlockScope();
  const [asked, setAsked] = useState(1);
  const wanted = printing ? Math.max(asked, PRINTED_PARTS) : asked;
  const sent = { rows: [block.text], total: block.part_count };
  const pages = usePages({ listing: { block: block.id }, sent, to: wanted, pageSize: 1 });
  const parts = leading(pages, wanted);

  // Text that grew unasked would keep the blocks below it out of reach.
  const flows = (isLast || asked > 1) && parts.length === asked;
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!flows || !end.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && setAsked(asked + 1));
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [flows, asked]);

  return (
    <BlockSection title={block.title}>
      <div className="markdown prose prose-sm">
        {parts.map(({ item, index }) => (
          <Markdown key={index} text={item} />
        ))}
      </div>
      <PageFailure failure={pages.failure} />
      {parts.length < block.part_count && !pages.failure && (
        <div className="relative mt-4">
          {/* Reaches two screens up, so that the next part is there before the reader is. */}
          <div ref={end} className="pointer-events-none absolute bottom-0 h-[200vh] w-px print:hidden" />
          <Button busy={parts.length < asked} onClick={() => setAsked(asked + 1)} className="print:hidden">
            Continue reading
          </Button>
          <p className="hidden text-xs text-faint print:block">The text goes on. An export has all of it.</p>
        </div>
      )}
    </BlockSection>
  );
}
