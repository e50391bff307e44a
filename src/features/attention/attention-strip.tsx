"use client";

import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { findingOf } from "@/core/attention/sentences";
import { RelativeTime } from "@/ui/time/relative-time";
import { totalText } from "./attention-count";
import { itemHref, type ItemPage, KindIcon, labelOf, sourceOf } from "./kinds";
import { useOpenItems } from "./use-open-items";

interface StripProps {
  agentName: string;
  initial?: ItemPage;
}

/** An agent's open items, at a glance. Its height is fixed, so that a further item does not move the page below it. */
export function AttentionStrip({ agentName, initial }: StripProps): ReactNode {
  const page = useOpenItems(agentName, initial);
  if (!page?.items.length) return null;

  return (
    <section
      aria-label="Needs attention"
      className="@container flex h-20 overflow-hidden rounded-lg border bg-surface"
    >
      {page.items.map((item) => (
        <Link
          key={item.id}
          href={itemHref(item)}
          prefetch={false}
          title={item.message}
          className="flex min-w-0 flex-1 gap-3 border-r p-3 -outline-offset-2 hover:bg-canvas @max-5xl:nth-3:hidden @max-2xl:nth-2:hidden"
        >
          <KindIcon item={item} />
          <span className="-mt-0.5 min-w-0">
            <span className="line-clamp-2 text-sm wrap-anywhere">{findingOf(item)}</span>
            <span className="mt-0.5 block truncate text-xs text-faint">
              {labelOf(item)} · <RelativeTime at={item.opened_at} /> · {sourceOf(item)}
            </span>
          </span>
        </Link>
      ))}
      <Link
        href={`/attention?agent_name=${agentName}`}
        prefetch={false}
        className="flex w-18 shrink-0 flex-col items-center justify-center text-xs text-muted -outline-offset-2 hover:bg-canvas hover:text-ink"
      >
        <span className="text-lg font-semibold text-ink tabular-nums">{totalText(page.total)}</span>
        <span className="flex items-center gap-0.5">
          open <ArrowRight className="size-3" />
        </span>
      </Link>
    </section>
  );
}
