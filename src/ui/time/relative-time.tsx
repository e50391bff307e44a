"use client";

import type { ReactNode } from "react";
import { useNow, useZone } from "./clock";
import { formatExact, formatRelative } from "./format";

/** "5m ago", kept current, with the exact local time on hover. */
export function RelativeTime({ at, className }: { at: string; className?: string }): ReactNode {
  const now = useNow();
  const zone = useZone();
  // The key replaces the server's text, which React leaves alone when the two clocks disagree.
  return (
    <time
      key={zone}
      dateTime={at}
      title={zone === "local" ? formatExact(at) : undefined}
      className={className}
      suppressHydrationWarning
    >
      {formatRelative(at, now)}
    </time>
  );
}
