/** Rows, events or JSON nodes in one page. Kept out of `blocks.ts`, so that browsers need not load zod for it. */
export const PAGE_SIZE = 100;
