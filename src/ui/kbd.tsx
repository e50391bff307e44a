import clsx from "clsx";
import type { ReactNode } from "react";

export function Kbd({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <kbd
      className={clsx("rounded-sm border bg-surface px-1 font-sans text-[0.6875rem]/4 text-faint", className)}
    >
      {children}
    </kbd>
  );
}
