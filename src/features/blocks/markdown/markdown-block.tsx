import { type ReactNode, use, useEffect, useRef, useState } from "react";
import { withoutRepeatedHeading } from "@/core/text/repeated-heading";
import type { BlockOf } from "@/core/view/blocks";
import { BlockSection, HeadingAbove } from "@/features/blocks/block-section";
import { PageFailure } from "@/features/blocks/paging/page-failure";
import { leading, usePages } from "@/features/blocks/paging/use-pages";
import { useBlockScope } from "@/features/blocks/scope";
import { Button } from "@/ui/button";
import { Markdown } from "./markdown";
import { reveal } from "./search-marks";
import { useSearchHit } from "./use-search-hit";

const PRINTED_PARTS = 60;
const PRELOADED_PARTS = 20;

interface MarkdownBlockProps {
  block: BlockOf<"markdown">;
  isLast: boolean;
}

export function MarkdownBlock(props: MarkdownBlockProps): ReactNode {
  const { search, part } = useSearchHit(props.block.id);
  return <Parts key={part} {...props} search={search} hit={part} />;
}

/** A text, a part at a time. Opened from a search, it starts at the part that matches. */
function Parts({
  block,
  isLast,
  search,
  hit,
}: MarkdownBlockProps & { search: string; hit?: number }): ReactNode {
  const { printing, preloads } = useBlockScope();
  const above = use(HeadingAbove);
  const [start, setStart] = useState(hit ?? 0);
  const [asked, setAsked] = useState(start + 1);
  const [from, to] = printing ? [0, Math.max(asked - start, PRINTED_PARTS)] : [start, asked];
  const sent = { rows: [block.text], total: block.part_count };
  const loaded = preloads ? Math.max(to, PRELOADED_PARTS) : to;
  const pages = usePages({ listing: { block: block.id }, sent, from, to: loaded, pageSize: 1 });
  const parts = leading(pages, to - from, from);
  const reached = from + parts.length;

  const text = useRef<HTMLDivElement>(null);
  const isAtHit = hit === from && parts.length > 0;
  useEffect(() => {
    if (isAtHit && text.current) reveal(text.current);
  }, [isAtHit, search, block.text]);

  // Text that grew unasked would keep the blocks below it out of reach.
  const flows = (isLast || asked > start + 1) && reached === asked && reached < block.part_count;
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!flows || !end.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && setAsked(asked + 1));
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [flows, asked]);

  return (
    <BlockSection title={block.title}>
      {from > 0 && (
        <p className="mb-4 flex flex-wrap items-center gap-3 text-sm text-muted">
          This is the part that matches your search.
          <Button
            size="sm"
            onClick={() => {
              setStart(0);
              setAsked(1);
            }}
          >
            Read from the start
          </Button>
        </p>
      )}
      <div ref={text} className="markdown prose prose-sm">
        {parts.map(({ item, index }) => (
          <Markdown
            key={index}
            text={index === 0 ? withoutRepeatedHeading(item, block.title ?? above) : item}
            search={index === hit ? search : undefined}
          />
        ))}
      </div>
      <PageFailure pages={pages} />
      {reached < block.part_count && !pages.failure && (
        <div className="relative mt-4">
          {/* Reaches two screens up, so that the next part is there before the reader is. */}
          <div ref={end} className="pointer-events-none absolute bottom-0 h-[200vh] w-px print:hidden" />
          <Button busy={reached < asked} onClick={() => setAsked(asked + 1)} className="print:hidden">
            Continue reading
          </Button>
          <p className="hidden text-xs text-faint print:block">The text goes on. An export has all of it.</p>
        </div>
      )}
    </BlockSection>
  );
}
