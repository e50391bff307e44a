import { type ReactNode, useState } from "react";
import { formatNumber } from "@/core/values/format";
import { Button } from "@/ui/button";

interface GroupProps {
  title: string;
  /** At the end of the heading's line. */
  aside?: ReactNode;
  /** How many rows show at first. */
  first: number;
  rows: ReactNode[];
}

/** One part of the catch-up. A long one folds, so that the next still starts on the first screen. */
export function Group({ title, aside, first, rows }: GroupProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (rows.length === 0) return null;
  const folds = rows.length > first + 1;

  return (
    <section aria-label={title} className="border-t pb-1.5">
      <div className="flex h-8 items-end justify-between px-3 pb-0.5 text-xs text-muted sm:px-4">
        <h3 className="font-medium">{title}</h3>
        {aside}
      </div>
      <ul>{folds && !showsAll ? rows.slice(0, first) : rows}</ul>
      {folds && (
        <Button
          variant="ghost"
          size="sm"
          aria-expanded={showsAll}
          className="ml-11 sm:ml-12"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show fewer" : `Show ${formatNumber(rows.length - first)} more`}
        </Button>
      )}
    </section>
  );
}
