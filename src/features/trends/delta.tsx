import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Direction } from "@/core/settings/settings";
import { convert, FRACTION } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import { abbreviate } from "@/features/blocks/values/abbreviate";

interface DeltaProps {
  before: number | null | undefined;
  after: number | null | undefined;
  unit: string | null;
  good?: Direction;
  /** Says what `before` is, where it is not simply the value before. */
  since?: string;
  className?: string;
}

/** How far a number moved. It is red or green only where its owner has said which way is good. */
export function Delta({ before, after, unit, good, since, className }: DeltaProps): ReactNode {
  if (before == null || after == null || before === after) return null;
  const isBetter = after > before === (good === "up");
  const Arrow = after > before ? ArrowUp : ArrowDown;
  // Rounded, or 99.94 less 99.9 would be 0.03999999999999204.
  const size = Number(
    Math.abs(after - before).toFixed(Math.max(0, Math.min(20, 12 - magnitude(before, after)))),
  );
  return (
    <span
      title={since ? `Up to ${since}: ${formatNumber(before, unit)}` : `Was ${formatNumber(before, unit)}`}
      className={clsx(
        "inline-flex shrink-0 items-baseline text-xs font-normal whitespace-nowrap tabular-nums",
        !good ? "text-muted" : isBetter ? "text-ok" : "text-danger",
        className,
      )}
    >
      <Arrow
        role="img"
        aria-hidden={false}
        aria-label={(after > before ? "up" : "down") + (!good ? "" : isBetter ? ", better:" : ", worse:")}
        className="size-3 self-center"
      />
      {unit === "%" || unit === FRACTION
        ? formatNumber(convert(size, unit, "%") ?? size, "pp")
        : abbreviate(formatNumber(size, unit))}
    </span>
  );
}

function magnitude(a: number, b: number): number {
  return Math.ceil(Math.log10(Math.max(Math.abs(a), Math.abs(b))));
}
