import clsx from "clsx";
import type { ReactNode } from "react";
import type { WallNumber } from "@/core/my-numbers/schemas";
import { abbreviate } from "@/features/blocks/values/abbreviate";
import { CAVEATS, comparisonOf, isFaint, showsAge, SHOWS, valueText } from "@/features/my-numbers/wording";
import { Delta } from "@/features/trends/delta";
import { Sparkline } from "@/features/trends/sparkline";
import { RelativeTime } from "@/ui/time/relative-time";

/** In characters. A longer figure would be too small to read across a room. */
const LONGEST_FIGURE = 11;

/** Everything in it is sized by the tile, so that one number or twenty-four fill the screen. */
export function WallTile({ number }: { number: WallNumber }): ReactNode {
  const { name, show, caveat, filed_at } = number;
  const text = abbreviate(valueText(number), LONGEST_FIGURE);
  return (
    <li
      aria-label={name}
      className="min-w-0 grow basis-[calc(100%/var(--across)-2vmin)] rounded-[2vmin] border bg-surface [container-type:size]"
    >
      <div className="flex h-full flex-col p-[min(7cqh,6cqw)] text-[min(9cqh,7cqw)]">
        <p className="flex items-baseline justify-between gap-[0.5em] text-muted">
          <bdi className="line-clamp-2 font-medium wrap-anywhere">{name}</bdi>
          <span className="shrink-0 text-[0.8em] text-faint">{SHOWS[show].span}</span>
        </p>
        <p
          style={{ fontSize: `min(30cqh, ${135 / Math.max(text.length, 5)}cqw)` }}
          className={clsx(
            "mt-auto font-semibold tracking-tight whitespace-nowrap tabular-nums",
            isFaint(number) && "text-faint",
          )}
        >
          {text}
        </p>
        <p className="flex h-[1.5em] shrink-0 items-center gap-[0.5em] text-[0.8em] whitespace-nowrap text-muted">
          {caveat && (
            <span className="rounded-[0.3em] bg-warning-soft px-[0.4em] font-medium text-warning">
              {CAVEATS[caveat]}
            </span>
          )}
          {!caveat && <Delta {...number} after={number.value} className="text-[1em]! [&_svg]:size-[1em]!" />}
          <span className="truncate text-faint">
            {showsAge(number) && filed_at && <RelativeTime at={filed_at} />}
            {!caveat && comparisonOf(number) && `against ${comparisonOf(number)}`}
          </span>
        </p>
        <Sparkline
          values={number.chart}
          className={clsx(
            "mt-auto h-[20cqh] min-h-0 w-full [&_path]:first:stroke-3 [&_path]:last:stroke-10",
            caveat && "grayscale",
          )}
        />
      </div>
    </li>
  );
}
