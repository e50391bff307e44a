import { useEffect, useEffectEvent, useLayoutEffect } from "react";
import { savePlace } from "./place";
import type { Rows } from "./rows";
import { extentOf, type FeedState } from "./store";
import type { LiveFeed } from "./use-feed";

/** Browsers limit how often a page may write its history. */
const SAVE_MS = 200;

/** Notes where the reader is, and puts them there again after Back. `shown` is null until it answers the URL. */
export function usePlace(rows: Rows, shown: FeedState | null, takePlace: LiveFeed["takePlace"]): void {
  const restore = useEffectEvent(() => {
    const place = takePlace();
    const row = place && rows.withId(place.id);
    if (!row) return;
    scrollBy({ top: row.getBoundingClientRect().top - place.top, behavior: "instant" });
    if (!place.hasFocus) return;
    rows.remember(row);
    row.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    if (shown) restore();
  }, [shown]);

  const save = useEffectEvent(() => {
    if (typeof shown?.query !== "string") return;
    const current = rows.current();
    // At the top with no row chosen there is nothing to return to, and the newest rows serve best.
    const row =
      current ?? (scrollY > 0 ? rows.all().find((each) => each.getBoundingClientRect().top >= 0) : undefined);
    const id = row?.dataset.report;
    if (!row || !id) return savePlace(undefined);
    const { top } = row.getBoundingClientRect();
    savePlace({ query: shown.query, extent: extentOf(shown), id, top, hasFocus: row === current });
  });
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    function saveSoon(): void {
      clearTimeout(timer);
      timer = setTimeout(() => save(), SAVE_MS);
    }
    addEventListener("scroll", saveSoon, options);
    addEventListener("focusin", saveSoon, options);
    // A click may leave the page at once.
    addEventListener("click", () => save(), options);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
}
