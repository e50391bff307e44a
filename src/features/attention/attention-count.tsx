"use client";

import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";
import { type ItemPage } from "./kinds";
import { useOpenItems } from "./use-open-items";

/** The server counts no further than a thousand. */
export const totalText = (total: number): string => (total > 999 ? "999+" : formatNumber(total));

/** For the navigation. */
export function AttentionCount({ initial }: { initial?: ItemPage }): ReactNode {
  const total = useOpenItems(undefined, initial)?.total;
  if (!total) return null;
  return (
    <span className="min-w-4.5 rounded-full bg-warning-soft px-1 text-center text-xs/4.5 text-warning tabular-nums max-md:absolute max-md:top-1 max-md:left-1/2 max-md:ml-1.5 md:ml-auto">
      {totalText(total)}
      <span className="sr-only"> open</span>
    </span>
  );
}
