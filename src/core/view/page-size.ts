/** Rows, events or JSON nodes in one page. Apart from the schemas, so that browsers need not load zod for it. */
export const PAGE_SIZE = 100;
