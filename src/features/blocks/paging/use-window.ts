import { useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useEffect, useState } from "react";
import { PAGE_SIZE } from "@/core/view/page-size";
import { useBlockScope } from "@/features/blocks/scope";
import { type Entry, leading, type Listing, type Page, type Pages, usePages } from "./use-pages";

/** Firefox lays out nothing taller than about 17 million pixels. */
const TALLEST = 16_000_000;
const PRINTED = 10_000;
/** A longer list is loaded only when the page's own Print asks for it. */
const PRELOADED = 5000;
/** The most that the server gives at once. */
const LARGEST_PAGE = 1000;
/** The size assumed on the server, so that the first screen is in the HTML. */
const FIRST_SCREEN = { width: 0, height: 640 };

interface WindowOptions<Item> {
  scroller: RefObject<HTMLElement | null>;
  listing: Listing;
  sent: Page<Item>;
  /** An entry's height in pixels, or an estimate of it if entries are measured. */
  height: number;
}

export interface ListWindow<Item> extends Pages<Item> {
  /** Whether only the entries in sight are drawn. Short lists, and paper, get them all. */
  virtual: boolean;
  slots: { position: number; entry: Entry<Item> | undefined }[];
  /** Pixels that stand for the entries above and below the slots. */
  before: number;
  after: number;
  /** How many entries scrolling, or the printed page, reaches. */
  reach: number;
  /** A ref for entries of uneven height; they also need `data-index`. */
  measure?: (element: Element | null) => void;
}

/** The part of a list that is in sight, under a scrollbar that spans the whole of it. */
export function useWindow<Item>({ scroller, listing, sent, height }: WindowOptions<Item>): ListWindow<Item> {
  "use no memo";
  const { printing, preloads } = useBlockScope();
  const virtual = !printing && sent.total > PAGE_SIZE;
  const [total, setTotal] = useState(sent.total);
  const reach = Math.min(total, Math.floor(TALLEST / height));

  // eslint-disable-next-line react-hooks/incompatible-library -- this hook opts out of memoising, above.
  const virtualizer = useVirtualizer({
    count: virtual ? reach : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    initialRect: FIRST_SCREEN,
    overscan: 8,
    useFlushSync: false,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0], items.at(-1)];

  const ahead = PAGE_SIZE / 2;
  const span =
    virtual && !(preloads && sent.total <= PRELOADED)
      ? { from: (first?.index ?? 0) - ahead, to: (last?.index ?? 0) + ahead }
      : { to: PRINTED, pageSize: sent.total > PAGE_SIZE ? LARGEST_PAGE : PAGE_SIZE };
  const pages = usePages({ listing, sent, ...span });
  if (pages.total !== total) setTotal(pages.total);

  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [scroller, listing.sort, listing.order, listing.search]);

  if (!virtual) {
    const slots = leading(pages, PRINTED).map((entry, position) => ({ position, entry }));
    return { ...pages, virtual, slots, before: 0, after: 0, reach: printing ? slots.length : total };
  }
  return {
    ...pages,
    virtual,
    slots: items.map(({ index }) => ({ position: index, entry: pages.at(index) })),
    before: first?.start ?? 0,
    after: virtualizer.getTotalSize() - (last?.end ?? 0),
    reach,
    measure: virtualizer.measureElement,
  };
}
