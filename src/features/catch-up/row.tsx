import clsx from "clsx";
import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { IconButton } from "@/ui/icon-button";
import { RelativeTime } from "@/ui/time/relative-time";

interface RowProps {
  seriesId: string;
  icon: ReactNode;
  href: string;
  finding: string;
  /** Follows the finding, more quietly. */
  detail?: string;
  /** The second line, whose end is cut off on a narrow screen. */
  source: string;
  at: string;
  /** Keeps it as high as any other such row, whatever it says. */
  isOneLine?: boolean;
  isOver?: boolean;
  onRead?: (seriesId: string) => void;
}

export const ROW = "flex items-center gap-3 px-3 py-1.5 text-sm sm:px-4";

export function Row({
  seriesId,
  icon,
  href,
  finding,
  detail,
  source,
  at,
  isOneLine,
  isOver,
  onRead,
}: RowProps): ReactNode {
  return (
    <li data-series={seriesId} className={clsx(ROW, "relative hover:bg-canvas")}>
      {icon}
      <div className="min-w-0 flex-1">
        <Link
          href={href}
          prefetch={false}
          className={clsx(
            "wrap-anywhere outline-none after:absolute after:inset-0 after:rounded-md after:-outline-offset-2 focus-visible:after:outline-2 focus-visible:after:outline-accent",
            isOneLine ? "line-clamp-1" : "line-clamp-2",
            isOver && "text-muted line-through",
          )}
        >
          {finding}
          {detail && <span className="text-muted"> · {detail}</span>}
        </Link>
        <p className="flex gap-1 text-xs text-faint">
          <span className="truncate">{source}</span> · <RelativeTime at={at} className="shrink-0" />
        </p>
      </div>
      {onRead && (
        // With `busy` it ignores the second half of a double click, which would land on the row that moves up.
        <IconButton
          label="Mark as read"
          busy={false}
          className="relative -mr-1.5 print:hidden"
          onClick={() => onRead(seriesId)}
        >
          <Check />
        </IconButton>
      )}
    </li>
  );
}

/** The link of the next row that stays once the focused row's series has gone. */
export function linkAfterFocus(within: HTMLElement | null, seriesId: string): HTMLElement | null | undefined {
  const rows = [...(within?.querySelectorAll<HTMLElement>("li[data-series]") ?? [])];
  const focused = rows.findIndex((row) => row.contains(document.activeElement));
  if (focused < 0) return null;
  return rows
    .slice(focused)
    .find((row) => row.dataset.series !== seriesId && !row.closest("details:not([open])"))
    ?.querySelector("a");
}
