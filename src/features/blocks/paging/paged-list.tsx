import dynamic from "next/dynamic";
import { type ReactNode, useEffect } from "react";
import { PAGE_SIZE } from "@/core/view/page-size";
import { useBlockScope } from "@/features/blocks/scope";
import { PRINTED, wholeList, type WindowProps } from "./list-window";
import type * as Code from "./long-list";
import { usePages } from "./use-pages";

// Most lists are short, and need no virtualizer. `dynamic` forgets that the component is generic.
const LongList = dynamic(async () => (await import("./long-list")).LongList) as typeof Code.LongList;

/** Gives `children` the entries to draw: all of a short list, and those in sight of a long one. */
export function PagedList<Item>(props: WindowProps<Item>): ReactNode {
  const { scroller, listing, sent } = props;
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [scroller, listing.sort, listing.order, listing.search]);

  return sent.total > PAGE_SIZE ? <LongList {...props} /> : <ShortList {...props} />;
}

function ShortList<Item>({ listing, sent, children }: WindowProps<Item>): ReactNode {
  const { printing } = useBlockScope();
  return children(wholeList(usePages({ listing, sent, to: PRINTED, pageSize: PAGE_SIZE }), printing));
}
