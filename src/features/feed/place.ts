import type { Extent } from "./store";

/** Where a reader was in a feed. It is kept in that entry of the browser's history, and holds no report's words. */
export interface Place {
  query: string;
  extent: Extent;
  /** A row's report, and how far the row was from the top of the window. */
  id: string;
  top: number;
  hasFocus: boolean;
}

export function readPlace(query: string): Place | undefined {
  const place = (history.state as { feed?: Place } | null)?.feed;
  return place?.query === query ? place : undefined;
}

export function savePlace(feed: Place | undefined): void {
  history.replaceState({ ...(history.state as object), feed }, "");
}
