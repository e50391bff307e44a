"use client";

import type { ReactNode } from "react";
import { useNow, useZone } from "./clock";
import { formatPeriod, type PeriodEnds } from "./format";

/** "21–27 Dec"; nothing when it has neither end. */
export function Period({ className, ...ends }: PeriodEnds & { className?: string }): ReactNode {
  const text = formatPeriod(ends, useZone(), useNow());
  return text && <span className={className}>{text}</span>;
}
