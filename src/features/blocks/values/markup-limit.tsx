import { createContext, type ReactNode, use } from "react";

// Each piece of code, bold or link is an element, and a browser takes seconds to lay out a hundred thousand. So the
// texts of a block share a limit, past which the rest of a text is shown as it was written.

/** For the entries of a block that are drawn at once. */
export const MOST_MARKUP = 5000;

/** How many such pieces the texts inside may draw. */
export const MarkupLimit = createContext(MOST_MARKUP);

/** Divides the limit evenly among that many texts or entries inside it. */
export function SharedMarkup({ among, children }: { among: number; children: ReactNode }): ReactNode {
  return <MarkupLimit value={Math.ceil(use(MarkupLimit) / Math.max(1, among))}>{children}</MarkupLimit>;
}
