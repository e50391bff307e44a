import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";

interface DeltaProps {
  before: number | null | undefined;
  after: number | null | undefined;
  unit: string | null;
}

/** How far a number moved. It is never red or green, because nothing says which way is good. */
export function Delta({ before, after, unit }: DeltaProps): ReactNode {
  if (before == null || after == null || before === after) return null;
  const Arrow = after > before ? ArrowUp : ArrowDown;
  // Rounded, or 99.94 less 99.9 would be 0.03999999999999204.
  const size = Number(
    Math.abs(after - before).toFixed(Math.max(0, Math.min(20, 12 - magnitude(before, after)))),
  );
  return (
    <span
      title={`Was ${formatNumber(before, unit)}`}
      className="inline-flex shrink-0 items-baseline text-xs font-normal whitespace-nowrap text-muted tabular-nums"
    >
      <Arrow
        role="img"
        aria-hidden={false}
        aria-label={after > before ? "up" : "down"}
        className="size-3 self-center"
      />
      {formatNumber(size, unit === "%" ? "pp" : unit)}
    </span>
  );
}

function magnitude(a: number, b: number): number {
  return Math.ceil(Math.log10(Math.max(Math.abs(a), Math.abs(b))));
}
