import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** A bordered box with no padding of its own, so that a list or a table can reach its edges. */
export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("min-w-0 rounded-lg border bg-surface", className)} {...props} />;
}
