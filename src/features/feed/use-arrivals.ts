import { type DOMAttributes, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { FeedPage } from "@/core/feed/entry";
import { SECOND } from "@/core/time";
import type { FeedState } from "./store";

/** How long after a move of the pointer, or a key, the person still counts as aiming at a row. */
const AIMING_MS = 3 * SECOND;
const RETRY_MS = 250;

/**
 * Reveals new reports by itself while that moves nothing that is being read or aimed at. `chosenId` gives the report
 * that is open or has focus. Returns the handlers by which the list tells of aiming.
 */
export function useArrivals(
  { arrivals, runs }: FeedState,
  reveal: () => void,
  chosenId: () => string | undefined,
): DOMAttributes<HTMLElement> {
  const aimedAt = useRef(-Infinity);

  const revealIfIdle = useEffectEvent(({ entries }: FeedPage) => {
    const isAiming = performance.now() - aimedAt.current < AIMING_MS;
    const id = chosenId();
    // The chosen row may be folded into a newer one, or pushed off the page.
    const losesRow = id !== undefined && !entries.some(({ report }) => report.id === id);
    if (scrollY < 1 && !isAiming && !losesRow && Object.keys(runs).length === 0) reveal();
  });
  useLayoutEffect(() => {
    if (!arrivals) return;
    revealIfIdle(arrivals);
    const timer = setInterval(() => revealIfIdle(arrivals), RETRY_MS);
    return () => clearInterval(timer);
  }, [arrivals]);

  const aim = (): void => void (aimedAt.current = performance.now());
  return { onPointerMove: aim, onKeyDown: aim, onPointerLeave: () => void (aimedAt.current = -Infinity) };
}
