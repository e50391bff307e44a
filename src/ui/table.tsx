import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** A short table, written with `<thead>`, `<tbody>`, `<tr>`, `Th` and `Td`. Scrolls sideways when it must. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="scroll-shades relative overflow-x-auto rounded-lg border"
    >
      <table aria-label={label} className="w-full text-sm">
        {children}
      </table>
    </div>
  );
}

interface Aligned {
  /** Right-aligned, for numbers and row actions. */
  end?: boolean;
}

export function Th({ end, className, ...props }: ComponentProps<"th"> & Aligned): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        "h-9 bg-canvas px-3 text-xs font-medium whitespace-nowrap text-muted",
        end ? "text-right" : "text-left",
        className,
      )}
      {...props}
    />
  );
}

export function Td({ end, className, ...props }: ComponentProps<"td"> & Aligned): ReactNode {
  return (
    <td
      className={clsx("h-11 border-t px-3 py-1.5", end && "text-right tabular-nums", className)}
      {...props}
    />
  );
}
