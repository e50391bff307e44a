import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useState } from "react";
import { PAGE_SIZE } from "@/core/view/page-size";
import { useBlockScope } from "@/features/blocks/scope";
import { PRINTED, wholeList, type WindowProps } from "./list-window";
import { usePages } from "./use-pages";

/** Firefox lays out nothing taller than about 17 million pixels. */
const TALLEST = 16_000_000;
/** A longer list is loaded only when the page's own Print asks for it. */
const PRELOADED = 5000;
/** The most that the server gives at once. */
const LARGEST_PAGE = 1000;
/** The size assumed on the server, so that the first screen is in the HTML. */
const FIRST_SCREEN = { width: 0, height: 640 };

/** The part of a list that is in sight, under a scrollbar that spans the whole of it. */
export function LongList<Item>({ scroller, listing, sent, height, children }: WindowProps<Item>): ReactNode {
  "use no memo";
  const { printing, preloads } = useBlockScope();
  const virtual = !printing;
  const [total, setTotal] = useState(sent.total);
  const reach = Math.min(total, Math.floor(TALLEST / height));

  // eslint-disable-next-line react-hooks/incompatible-library -- this component opts out of memoising, above.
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
      : { to: PRINTED, pageSize: LARGEST_PAGE };
  const pages = usePages({ listing, sent, ...span });
  if (pages.total !== total) setTotal(pages.total);

  if (!virtual) return children(wholeList(pages, printing));
  return children({
    ...pages,
    virtual,
    slots: items.map(({ index }) => ({ position: index, entry: pages.at(index) })),
    before: first?.start ?? 0,
    after: virtualizer.getTotalSize() - (last?.end ?? 0),
    reach,
    measure: virtualizer.measureElement,
  });
}
