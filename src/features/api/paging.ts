import type { InfiniteData } from "@tanstack/react-query";

interface Paging<Page> {
  getNextPageParam: (page: Page) => string | null;
  initialData: InfiniteData<Page, undefined> | undefined;
}

/** Options for a query that follows `next_cursor`, starting from the page that came with the HTML. */
export function pagesFrom<Page extends { next_cursor: string | null }>(
  first: Page | undefined,
): Paging<Page> {
  return {
    getNextPageParam: (page) => page.next_cursor,
    initialData: first && { pages: [first], pageParams: [undefined] },
  };
}
