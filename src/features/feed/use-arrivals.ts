import { type DOMAttributes, useLayoutEffect, useRef } from "react";
import { SECOND } from "@/core/time";
import type { ReportPage } from "./store";

/** How long after a move of the pointer, or a key, the person still counts as aiming at a row. */
const AIMING_MS = 3 * SECOND;
const RETRY_MS = 250;

/**
 * Reveals new reports by itself while that moves nothing that is being read or aimed at. Returns the handlers
 * by which the list tells of aiming.
 */
export function useArrivals(
  arrivals: ReportPage | null,
  reveal: () => void,
  isReportOpen: boolean,
): DOMAttributes<HTMLElement> {
  const aimedAt = useRef(-Infinity);
  const hasFocus = useRef(false);

  useLayoutEffect(() => {
    if (!arrivals) return;
    // So many arrived that they take the place of every row, the chosen one included.
    const replacesRows = arrivals.next_cursor !== null;
    function revealIfIdle(): void {
      const isAiming = performance.now() - aimedAt.current < AIMING_MS;
      if (scrollY < 1 && !isAiming && !(replacesRows && (isReportOpen || hasFocus.current))) reveal();
    }
    revealIfIdle();
    const timer = setInterval(revealIfIdle, RETRY_MS);
    return () => clearInterval(timer);
  }, [arrivals, reveal, isReportOpen]);

  const aim = (): void => void (aimedAt.current = performance.now());
  return {
    onPointerMove: aim,
    onKeyDown: aim,
    onPointerLeave: () => void (aimedAt.current = -Infinity),
    onFocus: () => void (hasFocus.current = true),
    onBlur: () => void (hasFocus.current = false),
  };
}
