"use client";

import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { LoadingState } from "./states";

/** The end of a list that goes on. Calls `onNear` once, as it nears the screen: key it by the next cursor. */
export function LoadMore({ onNear, className }: { onNear: () => unknown; className?: string }): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  const load = useEffectEvent(onNear);

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        load();
      },
      { rootMargin: "800px" },
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);

  return (
    // The browser would otherwise hold this in view as rows are added above it, and load without end.
    <div ref={end} className={className} style={{ overflowAnchor: "none" }}>
      <LoadingState rows={2} />
    </div>
  );
}
