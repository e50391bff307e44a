import clsx from "clsx";
import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { IconButton } from "@/ui/button";

interface RowProps {
  icon: ReactNode;
  href: string;
  finding: string;
  /** Follows the finding, more quietly. */
  detail?: string;
  /** Where and when. */
  source: ReactNode;
  /** Keeps it as high as any other such row, whatever it says. */
  isOneLine?: boolean;
  isOver?: boolean;
  onRead?: () => void;
}

export const ROW = "flex min-h-11 items-center gap-3 px-3 py-1.5 sm:px-4";

export function Row({ icon, href, finding, detail, source, isOneLine, isOver, onRead }: RowProps): ReactNode {
  return (
    <li className={clsx(ROW, "relative hover:bg-canvas")}>
      {icon}
      <div className="min-w-0 flex-1 items-baseline gap-6 text-sm @4xl:flex">
        <Link
          href={href}
          prefetch={false}
          className={clsx(
            "min-w-0 flex-1 rounded-xs wrap-anywhere after:absolute after:inset-0",
            isOneLine ? "line-clamp-1" : "line-clamp-2",
            isOver && "text-muted line-through",
          )}
        >
          {finding}
          {detail && <span className="text-muted"> · {detail}</span>}
        </Link>
        <p className="truncate text-xs text-faint @4xl:max-w-[45%]">{source}</p>
      </div>
      {onRead && (
        <IconButton label="Mark as read" className="relative -mr-1.5 print:hidden" onClick={onRead}>
          <Check />
        </IconButton>
      )}
    </li>
  );
}
